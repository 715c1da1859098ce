"""Reads a board from a PDDL problem, whatever names and predicates the problem uses.

`layout` puts the problem's cells on a grid. `roles` guesses what is on them, and `explaining` tests
each guess against all the facts, which gives an `Encoding`. `fitting` keeps the best of those,
and `reading` chooses one.
"""
