"""The commands. A command's module has `add_arguments` and `run`, and its docstring is its help."""
