"""When two boards are the same puzzle."""

from collections.abc import Iterable
from itertools import product

from .level import Cell, Level, connected

Essence = tuple[tuple[Cell, ...], ...]


def essence(level: Level) -> Essence:
    """Equal for boards with the same solutions, whatever their margins and ornaments."""
    return _from_corner(_parts(level))


def up_to_symmetry(level: Level) -> Essence:
    """As `essence`, and equal for turned and mirrored boards too."""
    parts = _parts(level)
    return min(
        _from_corner([[(r * down, c * right)[::order] for r, c in cells] for cells in parts])  # type: ignore[misc]
        for down, right, order in product((1, -1), repeat=3)
    )


def _parts(level: Level) -> list[Iterable[Cell]]:
    floor = connected([level.player], level.floor)
    scenery = (level.boxes & level.targets) - floor
    return [floor, level.boxes - scenery, level.targets - scenery, [level.player]]


def _from_corner(parts: list[Iterable[Cell]]) -> Essence:
    top, left = (min(axis) for axis in zip(*parts[0], strict=True))
    return tuple(tuple(sorted((r - top, c - left) for r, c in cells)) for cells in parts)
