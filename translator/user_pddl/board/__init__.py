"""Reads a board from a PDDL problem, whatever names and predicates the problem uses."""
