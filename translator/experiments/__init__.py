"""Experiments. Running and reporting meet only in the flat records of `records`."""
