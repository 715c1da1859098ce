"""Reads PDDL text. Nothing here knows of Sokoban, and the planner decides what PDDL means."""
