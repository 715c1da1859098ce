"""The code of the worker process, in which planners run.

The worker imports this folder as the top-level package `worker`, so nothing here may import from
the rest of the project.
"""
