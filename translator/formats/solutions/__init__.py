"""Reads and writes solutions: as moves, as a planner's plan, and in the notes of a .sok file."""
