"""Seeded sets of generated levels."""
