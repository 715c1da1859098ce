"""Scores, compares and tunes configurations. Running and reporting share only flat records."""
