"""Gives each box a cell of its own, by bipartite matching. Sets of cells are bitboards."""

from collections.abc import Callable

from ..game.bitboard import single_bits


class Matching:
    """Some boxes, each with a different one of the cells that it can reach."""

    def __init__(self, cells: int, reachable_by: Callable[[int], int]) -> None:
        self._cells = self._free = cells
        self._reachable_by = reachable_by
        self.owner: dict[int, int] = {}
        """The box that each cell has been given to."""

    def add(self, newcomer: int) -> bool:
        """Give a box a cell, along a shortest augmenting path. Return False if there is none."""
        queue, unseen = [(newcomer, dict[int, int]())], self._cells
        for box, changes in queue:
            if found := self._reachable_by(box) & self._free:
                self.owner |= changes | {found & -found: box}
                self._free ^= found & -found
                return True
            taken = self._reachable_by(box) & unseen
            queue += [(self.owner[cell], changes | {cell: box}) for cell in single_bits(taken)]
            unseen ^= taken
        return False
