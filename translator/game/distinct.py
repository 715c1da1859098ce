"""Tells levels apart for learners: a level is the same if it is turned, mirrored or padded."""

import random
from collections.abc import Sequence
from typing import TypeVar

from ..errors import UsageError
from .canonical import canonical_form_up_to_symmetry
from .level import Level

Item = TypeVar("Item")


class SeenLevels:
    """The levels that have come so far."""

    def __init__(self) -> None:
        self._forms: set[int] = set()  # their hashes, since there may be a million

    def add(self, level: Level) -> bool:
        """Remember the level, and return whether it is new."""
        known = len(self._forms)
        self._forms.add(hash(canonical_form_up_to_symmetry(level)))
        return len(self._forms) > known


def split(
    items: Sequence[Item], levels: Sequence[Level], test_share: float, seed: int
) -> tuple[list[Item], list[Item]]:
    """Divide items, which have these levels, into a training and a test set with none in common."""
    forms = list(map(canonical_form_up_to_symmetry, levels))
    distinct = list(dict.fromkeys(forms))
    if len(distinct) < 2:
        raise UsageError("a split takes two different levels at least")
    count = min(max(1, round(test_share * len(distinct))), len(distinct) - 1)
    held_out = set(random.Random(seed).sample(distinct, count))
    pairs = list(zip(items, forms, strict=True))
    return [i for i, f in pairs if f not in held_out], [i for i, f in pairs if f in held_out]
