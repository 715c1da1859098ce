"""Runs planners: PDDL text and limits go in, and a result comes out. It knows no Sokoban."""
