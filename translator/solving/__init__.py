"""From a level to a checked solution."""
