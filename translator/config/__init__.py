"""planner_config.yaml, and users' own files of the same form."""

from ..vendor import make_importable

make_importable()
