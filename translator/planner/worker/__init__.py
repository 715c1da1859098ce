"""The child process in which planners run.

It is imported on its own, under the name `worker`, so it imports nothing from above.
"""
