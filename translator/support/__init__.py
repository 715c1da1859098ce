"""Plumbing that any layer may use, and that knows nothing of Sokoban or planning."""

from pathlib import Path

__version__ = "0.2.0"
ROOT = Path(__file__).absolute().parents[2]
"""The folder that holds agent.py: a checkout, a bundle or the installed package.

No link is followed, since each file of a download from Hugging Face is a link into its cache.
"""
