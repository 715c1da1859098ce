"""Learns to write any level in a user's encoding, from their domain and one example problem.

`board` finds the example's encodings, and `adjacency` the rules for the facts that connect cells.
`template_writer` turns those into a template. With its template, each is a `reading`, and
`readings` lists those that write the example's own facts again. `learn` chooses one.
"""
