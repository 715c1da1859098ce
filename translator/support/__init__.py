"""Small things that any layer may need, and that know nothing of Sokoban or planning."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
"""The folder of agent.py: a checkout, a bundle or the installed package."""
