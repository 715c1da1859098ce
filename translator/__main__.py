"""Runs the command line for `python -m translator`."""

import sys

from .cli.main import main

sys.exit(main())
