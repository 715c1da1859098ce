"""Learns a user's encoding of Sokoban from their domain and one example problem.

`layout` puts the example's cells on a grid, and `links` describes the facts that connect them.
`reading` finds the player, the boxes, the targets and the walls, and `template_writer` turns that
into a template. `learn` accepts the template only if it writes the example's own facts again.
"""
