"""Analysis of a board that lets a PDDL problem leave out what cannot help."""
