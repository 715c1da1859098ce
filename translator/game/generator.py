"""Generates seeded random levels that are like the course's.

A random walk carves a room. The boxes start on their targets and are pulled as far away as a short
exploration finds, so every level has a solution.
"""

import random
from collections.abc import Iterator

from ..errors import UsageError
from ..support.text import count_of
from .bitboard import flood, lines_through
from .level import MAX_SIDE, Cell, Level, neighbours

_TURN_PROBABILITY = 0.35
_BRUSHES = (
    ((0, -1), (0, 1)),
    ((-1, 0), (1, 0)),
    ((0, -1), (1, 0)),
    ((0, 1), (1, 0)),
    ((0, -1), (1, -1), (1, 0)),
)
_POSITIONS_EXPLORED = 70
# Effort counts steps walked and cells looked at. This much ends an impossible request in seconds.
_MOST_EFFORT = 1_500_000


def generate(
    rng: random.Random, shape: tuple[int, int], boxes: int, thoroughness: float = 1
) -> Level:
    """Return a level in which no box and no player hides a target.

    `shape` counts the outer wall. With less `thoroughness`, the boxes end up nearer to their
    targets.
    """
    height, width = shape
    request = f"{count_of(boxes, 'box')} on a {height}x{width} board"
    if boxes < 1 or min(shape) < 3 or not 5 <= max(shape) <= MAX_SIDE:
        raise UsageError(
            f"cannot put {request}: a level needs a box, and sides from 5 to {MAX_SIDE}"
        )
    if 2 * boxes + 1 > (height - 2) * (width - 2):
        raise UsageError(f"cannot put {request}: there is no room for boxes, targets and player")
    steps = max(25, height * width // 4, 4 * boxes)
    effort = 0
    while effort < _MOST_EFFORT:
        floor = _carve(rng, height, width, steps)
        effort += steps + len(floor)
        if len(floor) > 2 * boxes:
            player, *targets = rng.sample(floor, boxes + 1)
            room = _Room(floor, width)
            placed = room.pull_apart(rng, targets, player, thoroughness)
            effort += room.effort
            if placed:
                cells = {(row, column) for row in range(height) for column in range(width)}
                walls = frozenset(cells.difference(floor))
                return Level(walls, frozenset(floor), frozenset(targets), *placed)
    raise UsageError(f"found no level with {request}; ask for fewer boxes or a larger board")


def _carve(rng: random.Random, height: int, width: int, steps: int) -> list[Cell]:
    def inside(cell: Cell) -> bool:
        return 0 < cell[0] < height - 1 and 0 < cell[1] < width - 1

    here = rng.randint(1, height - 2), rng.randint(1, width - 2)
    heading = rng.randrange(4)
    floor = set()
    for _ in range(steps):
        if rng.random() < _TURN_PROBABILITY:
            heading = rng.randrange(4)
        if inside(ahead := neighbours(here)[heading]):
            here = ahead
        floor.add(here)
        floor.update((here[0] + down, here[1] + right) for down, right in rng.choice(_BRUSHES))
    return sorted(filter(inside, floor))


class _Room:
    def __init__(self, floor: list[Cell], width: int) -> None:
        self._cell_of = {1 << row * width + column: (row, column) for row, column in floor}
        self._bit_of = {cell: bit for bit, cell in self._cell_of.items()}
        self._floor = sum(self._cell_of)
        self._width = width
        self.effort = 0

    def pull_apart(
        self, rng: random.Random, targets: list[Cell], player: Cell, thoroughness: float
    ) -> tuple[frozenset[Cell], Cell] | None:
        """Return boxes and a player, with the boxes as far from their targets as was found."""
        own_targets = tuple(self._bit_of[target] for target in targets)
        on_target = sum(own_targets)
        best, best_distance = None, 0
        seen: set[tuple[int, int]] = set()
        stack = [(own_targets, self._bit_of[player])]
        while stack and len(seen) < _POSITIONS_EXPLORED * thoroughness * len(targets):
            boxes, position = stack.pop()
            occupied = sum(boxes)
            region = flood(position, self._floor & ~occupied, self._width)
            if (occupied, region) in seen:
                continue
            seen.add((occupied, region))
            self.effort += len(boxes) * (1 + self._floor.bit_length() // 200)
            if self.effort > _MOST_EFFORT:
                break
            if not (occupied | position) & on_target:
                distance = sum(map(self._distance, boxes, own_targets))
                if distance > best_distance:
                    best, best_distance = (boxes, position), distance
            pulls = list(self._pulls(boxes, region))
            rng.shuffle(pulls)
            stack += pulls
        if not best:
            return None
        boxes, position = best
        return frozenset(self._cell_of[box] for box in boxes), self._cell_of[position]

    def _distance(self, first: int, second: int) -> int:
        (row, column), (other_row, other_column) = self._cell_of[first], self._cell_of[second]
        return abs(row - other_row) + abs(column - other_column)

    def _pulls(self, boxes: tuple[int, ...], region: int) -> Iterator[tuple[tuple[int, ...], int]]:
        for index, box in enumerate(boxes):
            for to, back, _ in lines_through(box, self._width):
                if to & region and back & region:
                    yield (*boxes[:index], to, *boxes[index + 1 :]), back
