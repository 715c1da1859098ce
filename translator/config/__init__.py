"""Reads, checks and writes planner_config.yaml, and users' own files of the same form."""

from typing import TYPE_CHECKING

from ..support.vendor import library

if TYPE_CHECKING:
    import voluptuous
    import yaml
else:
    voluptuous, yaml = library("voluptuous"), library("yaml")

__all__ = ["voluptuous", "yaml"]
