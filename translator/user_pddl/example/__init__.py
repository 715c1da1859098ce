"""Learns to write any level in a user's encoding, from their domain and one example problem.

`board` finds the example's encodings, and `adjacency` the rules for the facts that connect cells.
`template_writer` turns those into a template, which `learn` accepts only if it writes the example's
own facts again.
"""
