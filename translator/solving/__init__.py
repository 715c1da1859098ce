"""Turns a level into a solution that the rules of the game have checked."""
