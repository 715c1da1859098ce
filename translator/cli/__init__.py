"""The commands. Each file's docstring is its help, and it has `add_arguments` and `run`."""
