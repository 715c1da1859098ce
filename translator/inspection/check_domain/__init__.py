"""Checks whether a user's domain plays by the rules of Sokoban."""
