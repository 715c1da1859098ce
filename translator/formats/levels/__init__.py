"""Reads level files. `files.py` tells the format, and has a module here read it."""
