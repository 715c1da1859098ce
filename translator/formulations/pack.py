"""pddl/pack.pddl: an action takes one box any distance."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product

from ..analysis.burdens import burdens
from ..analysis.carrying import Carrier
from ..analysis.detours import LONGEST_ARC, Obstacles
from ..analysis.floorplan import FloorPlan
from ..analysis.packing import packing_order
from ..analysis.pruning import Board, Rule
from ..errors import IllegalStepError
from ..game.level import Cell, Level, cell_name, neighbours
from ..game.rules import Action
from . import layout, walking
from .base import action_name, cells_named
from .journeys import Journey, fill_in_journeys
from .layout import Group
from .outline import Outline
from .shipped import Shipped

_SIDES = ("up", "down", "left", "right")
_ANCHORS = ("shore", "islands")


class Pack(Shipped):
    name = "pack"
    counts = None
    rules = frozenset({Rule.DEAD_CELLS, Rule.FROZEN_BLOCKS, Rule.DEAD_PAIRS, Rule.CORRALS})
    telltale = ("lift", "rewind")
    signature = frozenset({"marked", "can-shift"})
    takes_guidance = True
    usual_search = "let(h, goalcount(), lazy(pareto([h, g()])))"
    translate_options = (
        *walking.TRANSLATE_OPTIONS,
        # These skip passes that take longer than they save.
        "--full-encoding",
        *("--keep-unreachable-facts", "--keep-unimportant-variables", "--skip-variable-reordering"),
    )

    def write(self, board: Board, domain: Outline) -> str:
        parts = _Problem(board)
        init = [*parts.start(), *parts.floor(), *parts.carrying(), *parts.detours()]
        init += parts.findings()
        return layout.problem(
            board.level, domain.name, parts.objects(), init, parts.goal(), layout.METRIC
        )

    def actions(self, level: Level, plan: Sequence[str]) -> list[Action]:
        return [action for leg in self._legs(level, plan).values() for action in leg]

    def spans(self, level: Level, plan: Sequence[str]) -> list[range]:
        spans, end = [range(0)] * len(plan), 0
        for number, leg in self._legs(level, plan).items():
            spans[number - 1] = range(end, end := end + len(leg))
        return spans

    def is_backwards(self, plan: Sequence[str]) -> bool:
        return bool(plan) and action_name(plan[0]) == "rewind"

    def _legs(self, level: Level, plan: Sequence[str]) -> dict[int, list[Action]]:
        """In the order of play, by the number of the action that puts the box down."""
        backwards = self.is_backwards(plan)
        journeys, lifted = [], None
        for number, text in list(enumerate(plan, 1))[backwards:]:
            name = action_name(text)
            expected = ("deliver", "park", "postpone") if lifted else ("lift",)
            if name not in expected:
                raise IllegalStepError(number, f"{text}: only {' or '.join(expected)} can be next")
            if name == "lift":
                (lifted,) = cells_named(number, text, 1)
            elif lifted and name != "postpone":
                (end,) = cells_named(number, text, 1)
                journey = Journey(end, lifted) if backwards else Journey(lifted, end)
                journeys.append((number, text, journey))
                lifted = None
        if lifted:
            raise IllegalStepError(len(plan), "the plan ends with a box lifted")
        return fill_in_journeys(level, reversed(journeys) if backwards else journeys)

    def boxes_left(self, problem: str, goal_count: int) -> int | None:
        points = problem.count("(idle ")
        if "(unwound)" in problem or not points:
            return None
        # Nearly every cell is no bend, in any state. The other features are small beside the steps.
        return max(1, (goal_count - problem.count("(bend ")) // points - 1)


def _marked(cell: Cell) -> set[str]:
    return {f"(marked {line})" for line in walking.lines_through(cell)}


def _facts(predicate: str, rows: Iterator[Sequence[object]]) -> Iterator[str]:
    """Each argument is a name, or a cell."""
    words = ([cell_name(a) if isinstance(a, tuple) else str(a) for a in row] for row in rows)
    return layout.wrap([f"({predicate} {' '.join(row)})" for row in words])


class _Problem:
    def __init__(self, board: Board) -> None:
        self._board, self._guidance = board, board.guidance
        self._plan, self._carrier = FloorPlan(board), Carrier(board)
        self._places, self._name = sorted(self._plan.places), self._plan.name
        self._obstacles = Obstacles(self._plan)
        self._detours = list(self._obstacles.detours()) if self._guidance.detours else []
        ways = dict.fromkeys(detour.way for detour in self._detours)
        self._ways = {way: f"way{number}" for number, way in enumerate(ways, 1)}
        self._touching = self._obstacles.touching() if self._detours else set()
        self._walls = {cell for cell, _ in self._touching} - self._plan.places
        self._region_points = [*self._points("regions"), *self._points("pockets")]
        self._burdens = burdens(self._carrier, self._plan, self._guidance)
        numbers = iter(range(1, 10**6))
        self._layers = [
            {f"step{next(numbers)}": step for step in layer}
            for layer in packing_order(self._carrier, self._guidance)
        ]
        self._steps = {name: step for layer in self._layers for name, step in layer.items()}

    @cached_property
    def _stands(self) -> list[Cell]:
        """Where the player can be before the first action."""
        if not self._guidance.backwards:
            return [self._name[self._board.level.player]]
        grid = self._carrier.grid
        regions = grid.regions(grid.floor & ~self._carrier.starts)
        return [self._name[grid.cell(region & -region)] for region in regions]

    @cached_property
    def _squares(self) -> dict[Cell, list[Cell | str]]:
        """By its lower right cell, each 2x2 square in which a box can change the floor's shape."""
        found: dict[Cell, list[Cell | str]] = {}
        for row, column in sorted(self._board.floor) if self._region_points else ():
            cells = (row - 1, column), (row, column - 1), (row - 1, column - 1)
            if not self._plan.places.isdisjoint([(row, column), *cells]):
                found[row, column] = [self._name.get(cell, "wall") for cell in cells]
        return found

    def _points(self, weight: str) -> list[str]:
        count = getattr(self._guidance, weight)
        # On thinned-out places no box is in another's way, and the squares would be many.
        is_idle = weight in ("regions", "pockets", "stuck") and self._plan.is_thinned
        return [] if is_idle else [f"{weight}{number}" for number in range(1, count + 1)]

    def objects(self) -> Iterator[str]:
        yield from layout.cell_objects({*self._name.values(), *self._squares, *self._walls})
        most_burden = max(self._burdens.values(), default=0)
        for kind, names in (
            ("line", walking.all_lines({*self._places, *self._stands})),
            ("way", list(self._ways.values())),
            ("step", list(self._steps)),
            ("packing-point", self._points("packed")),
            ("region-point", self._region_points),
            ("stuck-point", self._points("stuck")),
            ("burden-point", [f"burden{number}" for number in range(1, most_burden + 1)]),
        ):
            yield from (f"{line} - {kind}" for line in layout.wrap(names))

    def start(self) -> Iterator[Group]:
        grid, player = self._carrier.grid, self._name[self._board.level.player]
        here = _facts("beside", ((cell, "here", cell) for cell in self._stands))
        if self._guidance.backwards:
            ends = [*layout.marks("last-stand", self._stands), *layout.marks("home", [player])]
            yield "The level is played backwards", ["(unwound)", *ends, *here]
        else:
            yield "The player", [*sorted(_marked(player)), "(player-side here)", *here]
        boxes = layout.marks("box-at", grid.cells(self._carrier.starts))
        yield "The boxes", [*boxes, "(box-at wall)"]
        yield "Where they must go", layout.marks("target", grid.cells(self._carrier.goals))
        yield "Each box that is parked costs 1", ["(= (total-cost) 0)"]

    def floor(self) -> Iterator[Group]:
        places, name = self._places, self._name
        crossings = ((c, *walking.lines_through(c)) for c in sorted({*places, *self._stands}))
        sides = ((c, _SIDES[side], name[n]) for c in places for side, n in self._plan.sides(c))
        around = ((c, *(name.get(near, "wall") for near in neighbours(c))) for c in places)
        squares = ((cell, *others) for cell, others in self._squares.items())
        yield "Where a box can rest", layout.marks("place", places)
        yield "Rows and columns", _facts("crossing", crossings)
        yield "Where the player can step", layout.facts("adjacent", self._plan.adjacent())
        yield "The sides of each place", [*_facts("beside", sides), *_facts("around", around)]
        yield "Squares, by their lower right cells", _facts("square", squares)

    def carrying(self) -> Iterator[Group]:
        name, shifts = self._name, sorted(self._plan.shifts())
        moves = ((s.box, _SIDES[s.side], s.to, name[s.room]) for s in shifts)
        turns = (
            (cell, _SIDES[first], _SIDES[second], name[corner], name[neighbours(cell)[second]])
            for cell in self._places
            for *sides, corner in self._plan.corners(cell)
            for first, second in (sides, sides[::-1])
        )
        lost = ((s.box, _SIDES[s.side], other) for s in shifts for other in s.partners)
        yield "Box, the player's side, where it goes, what must be free", _facts("can-shift", moves)
        yield "Round the corner of a box", _facts("can-turn", turns)
        yield "Dead pairs", _facts("lost-with", lost)

    def detours(self) -> Iterator[Group]:
        def padded(arc: Sequence[Cell]) -> list[Cell | str]:
            return [*arc, *["wall"] * (LONGEST_ARC - len(arc))]

        anchors = zip(_ANCHORS, self._obstacles.anchors, strict=True)
        held = ((anchor, wall) for anchor, walls in anchors for wall in sorted(walls & self._walls))
        detours = (
            (
                box,
                _SIDES[first],
                _SIDES[second],
                self._name[neighbours(box)[second]],
                self._ways[way],
            )
            for box, sides, way in self._detours
            for first, second in (sides, sides[::-1])
        )
        arcs = (
            (name, _ANCHORS[way.anchor], *padded(way.inner), *padded(way.outer))
            for way, name in self._ways.items()
        )
        yield "Each piece of wall goes by its first cell", layout.marks("box-at", self._walls)
        yield "What can be an obstacle", layout.marks("solid", {cell for cell, _ in self._touching})
        yield (
            "What touches what",
            [*_facts("holds", held), *layout.facts("touches", self._touching)],
        )
        yield "The long way round a box", [*_facts("detour", detours), *_facts("arcs", arcs)]

    def findings(self) -> Iterator[Group]:
        rules, steps = self._board.rules, self._steps.items()
        fills = ((name, step.cell) for name, step in steps)
        before = (pair for first, then in pairwise(self._layers) for pair in product(first, then))
        later = ((name, cell) for name, step in steps for cell in step.moves_on)
        has_corrals = not (self._guidance.backwards or self._plan.is_thinned)
        yield "The order of packing", [*_facts("fills", fills), *_facts("before", before)]
        yield "Boxes that it parks", _facts("moves-on", later)
        yield "Cells on which a box is in the way, or far off", _facts("burdens", self._burdened())
        yield "Points for pockets", _facts("for-pockets", product(self._points("pockets")))
        yield "Deliveries may wait", ["(use-postponing)"] * self._guidance.postponing
        yield "Frozen boxes", ["(use-frozen)"] * (Rule.FROZEN_BLOCKS in rules)
        yield "Corrals", ["(use-corrals)"] * (Rule.CORRALS in rules and has_corrals)

    def goal(self) -> Iterator[Group]:
        def never(predicate: str, rows: Iterator[Sequence[object]]) -> Iterator[str]:
            return layout.wrap(
                [f"(not {line})" for r in rows for line in _facts(predicate, iter([r]))]
            )

        def may_block(cell: Cell | str) -> bool:
            return cell == "wall" or cell in self._plan.places

        packed, regions, squares = self._points("packed"), self._region_points, self._squares
        nooks = [
            c for c, (above, left, _) in squares.items() if may_block(above) and may_block(left)
        ]
        bends = [c for c, (*two, last) in squares.items() if "wall" not in two and may_block(last)]
        yield "A box on every target", ["(not (unfinished))"]
        yield (
            "The rest follows from that, and measures progress. Steps that are not done",
            [
                *never("unpacked", product(self._steps, packed)),
                *never("idle", product(packed)),
            ],
        )
        yield (
            "Regions, less loops",
            [
                *never("nook", product(nooks, regions)),
                *_facts("bend", product(bends, regions)),
            ],
        )
        away = (c for c in self._places if not self._carrier.grid.bit(c) & self._carrier.goals)
        yield "Boxes that cannot be moved", never("stuck", product(away, self._points("stuck")))
        yield "Boxes that are in the way, or far off", never("burdened", self._burdened())

    def _burdened(self) -> Iterator[tuple[Cell, str]]:
        for cell, points in self._burdens.items():
            yield from ((cell, f"burden{number}") for number in range(1, points + 1))
