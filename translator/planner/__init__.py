"""PDDL text and limits go in, and an outcome comes out. Nothing here knows of Sokoban."""
