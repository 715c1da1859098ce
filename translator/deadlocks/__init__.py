"""Finds deadlocks on a board, so that a PDDL problem can leave out the pushes that cause them."""
