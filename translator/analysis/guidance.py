"""What the pack domain is told to aim for. It orders the search, and may narrow it."""

from dataclasses import dataclass
from typing import Literal

ORDERS = ("sequence", "layers", "none")
WEIGHTS = ("packed", "regions", "pockets", "stuck", "blocking", "doors", "distance")


@dataclass(frozen=True)
class Guidance:
    backwards: bool = False
    """Pull the boxes from the targets to where they start."""
    order: Literal["sequence", "layers", "none"] = "sequence"
    """Whether one target is due at a time, or all that can be filled in any order, or all."""
    parking: bool = True
    """Whether the order may put a box aside, to move it on later."""
    detours: bool = True
    """Whether the player may walk a long way round the box within one journey."""
    postponing: bool = True
    """Whether a box that could be delivered may be parked instead."""
    packed: int = 4
    """Points for each step of the order that is not done."""
    regions: int = 1
    """For each region of the free floor, and each loop in it that a box cuts."""
    pockets: int = 2
    """For each region that the player cannot reach."""
    stuck: int = 1
    """For each box that the player cannot move just now."""
    blocking: int = 1
    """For each box on a cell that some other box must cross."""
    doors: int = 0
    """For each box in a doorway."""
    distance: int = 0
    """For each four pushes between a box and the nearest target."""
