"""Reads and writes level files, solutions, plans and observations, in the forms people have."""
