"""Scores the agent, or compares configurations. Try `python evaluate.py --help`."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING or not __package__:
    from translator.cli.main import main
else:
    from .translator.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["evaluate", *sys.argv[1:]]))
