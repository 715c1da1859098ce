"""The worker processes in which planners run, and the caller's side of the pipe to them."""
