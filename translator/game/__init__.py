"""Sokoban itself: levels, the rules, and a generator of levels."""
