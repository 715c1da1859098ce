"""Tells whether two boards are the same puzzle."""

from collections.abc import Iterable
from itertools import product

from .level import Cell, Level, connected

CanonicalForm = tuple[tuple[Cell, ...], ...]


def canonical_form(level: Level) -> CanonicalForm:
    """Return a key that is equal for boards that differ only in margins and ornaments."""
    return _moved_to_origin(_parts(level))


def canonical_form_up_to_symmetry(level: Level) -> CanonicalForm:
    """Return a key like `canonical_form`, which is equal for turned and mirrored boards too."""
    parts = _parts(level)
    return min(
        _moved_to_origin([[(r * down, c * right)[::order] for r, c in cells] for cells in parts])  # type: ignore[misc]
        for down, right, order in product((1, -1), repeat=3)
    )


def _parts(level: Level) -> list[Iterable[Cell]]:
    floor = connected([level.player], level.floor)
    scenery = (level.boxes & level.targets) - floor
    return [floor, level.boxes - scenery, level.targets - scenery, [level.player]]


def _moved_to_origin(parts: list[Iterable[Cell]]) -> CanonicalForm:
    top, left = (min(axis) for axis in zip(*parts[0], strict=True))
    return tuple(tuple(sorted((r - top, c - left) for r, c in cells)) for cells in parts)
