"""planner_config.yaml, and users' own files of the same form."""

from ..support.vendor import make_importable

make_importable()
