"""A user's own encoding of Sokoban: a domain with a template, or with Python code."""
