"""Writes a problem for pddl/pack.pddl, whose comments explain each predicate."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import count, pairwise, product
from math import dist

from ..deadlocks.pruning import PrunedLevel, PruningRule
from ..formulations import pddl_writer
from ..formulations.pddl_writer import Group, atoms, cell_facts, negated_atoms, row_and_column
from ..game.level import Cell, neighbours
from ..pddl.domain_info import DomainInfo
from .analysis import analysis_of
from .detours import LONGEST_ARC
from .features import PackOptions, square_penalties
from .floor_graph import Shift

_SIDES = ("up", "down", "left", "right")
_ANCHORS = ("shore", "islands", "islands2", "islands3")  # the domain declares the first two
_PARTNERS = 3
"""`can-clear` has room for this many boxes with which a move would be a deadlock."""
_DEADLOCK_POINTS = 20
"""With this penalty, a position that is lost is not taken for the best waypoint."""


class PackProblem:
    """Writes the objects, the facts and the goal of one level under one guidance."""

    def __init__(
        self,
        pruned: PrunedLevel,
        options: PackOptions,
        *,
        may_stop: bool = False,
        finish: Cell | None = None,
    ) -> None:
        """With `may_stop`, a plan may end anywhere. `finish` is where the player must end up."""
        self._pruned, self._options = pruned, options
        self._may_stop, self._finish = may_stop, finish
        analysis = analysis_of(pruned, options.backwards)
        self._graph, self._reachability = analysis.graph, analysis.reachability
        self._shifts, self._obstacles = analysis.shifts, analysis.obstacles
        self._places, self._node = sorted(self._graph.places), self._graph.node
        self._detours = analysis.detours if options.detours else []
        ways = dict.fromkeys(detour.way for detour in self._detours)
        self._ways = {way: f"way{number}" for number, way in enumerate(ways, 1)}
        self._touching = self._obstacles.touching() if self._detours else set()
        self._walls = {cell for cell, _ in self._touching} - self._graph.places
        self._region_points = [*self._points("regions"), *self._points("pockets")]
        points = range(1, _DEADLOCK_POINTS + 1) if may_stop else ()
        self._deadlock_points = [f"deadlock{number}" for number in points]
        self._penalties = square_penalties(
            self._reachability, self._graph, analysis.blocking_squares, options
        )
        numbers = count(1)
        self._layers = [
            {f"step{next(numbers)}": step for step in layer}
            for layer in analysis.packing_order(options)
        ]
        self._steps = {name: step for layer in self._layers for name, step in layer.items()}

    def text(self, domain: DomainInfo) -> str:
        """Return the PDDL problem."""
        init = [
            *self._initial_state(),
            *self._floor_facts(),
            *self._macro_move_facts(),
            *self._detour_facts(),
            *self._guidance_facts(),
            # A user's copy of an earlier pack.pddl does without these.
            *(self._clearing_facts() if "can-clear" in domain.predicates else ()),
        ]
        return pddl_writer.problem(self._pruned.level, domain, self._objects(), init, self._goal())

    @cached_property
    def _player_starts(self) -> list[Cell]:
        """The nodes on which the player can be before the first action."""
        if not self._options.backwards:
            return [self._node[self._pruned.level.player]]
        grid = self._reachability.grid
        regions = grid.regions(grid.floor & ~self._reachability.starts)
        return [self._node[grid.cell(region & -region)] for region in regions]

    @cached_property
    def _blocks(self) -> dict[Cell, list[Cell | str]]:
        """Each 2x2 block in which a box can rest, as its lower right cell and its other three."""
        found: dict[Cell, list[Cell | str]] = {}
        for row, column in sorted(self._pruned.floor) if self._region_points else ():
            cells = (row - 1, column), (row, column - 1), (row - 1, column - 1)
            if not self._graph.places.isdisjoint([(row, column), *cells]):
                found[row, column] = [self._node.get(cell, "wall") for cell in cells]
        return found

    def _points(self, feature: str) -> list[str]:
        """Return an object for each point of a feature's weight. Goal atoms repeat for each."""
        # On a thinned floor no box is in another's way, and the 2x2 blocks would be many.
        if self._graph.is_thinned and feature in ("regions", "pockets", "stuck"):
            return []
        return [f"{feature}{number}" for number in range(1, getattr(self._options, feature) + 1)]

    def _penalty_points(self) -> Iterator[tuple[Cell, str]]:
        for cell, points in self._penalties.items():
            yield from ((cell, f"burden{number}") for number in range(1, points + 1))

    def _objects(self) -> Iterator[str]:
        yield from pddl_writer.cell_objects({*self._node.values(), *self._blocks, *self._walls})
        highest_penalty = max(self._penalties.values(), default=0)
        for type_name, names in (
            ("line", pddl_writer.rows_and_columns({*self._places, *self._player_starts})),
            ("anchor", _ANCHORS[2 : len(self._obstacles.anchors)]),
            ("way", list(self._ways.values())),
            ("step", list(self._steps)),
            ("packing-point", self._points("packed")),
            ("region-point", self._region_points),
            ("stuck-point", self._points("stuck")),
            ("deadlock-point", self._deadlock_points),
            ("burden-point", [f"burden{number}" for number in range(1, highest_penalty + 1)]),
        ):
            yield from pddl_writer.objects(names, type_name)

    def _initial_state(self) -> Iterator[Group]:
        grid, player = self._reachability.grid, self._node[self._pruned.level.player]
        here = atoms("beside", ((cell, "here", cell) for cell in self._player_starts))
        if self._options.backwards:
            ends = [*cell_facts("last-stand", self._player_starts), *cell_facts("home", [player])]
            yield "The level is played backwards", ["(unwound)", *ends, *here]
        else:
            marked = atoms("marked", zip(sorted(row_and_column(player))))
            yield "The player", [*marked, "(player-side here)", *here]
            if self._finish:
                yield "Where the player must end up", cell_facts("home", [self._node[self._finish]])
        boxes = cell_facts("box-at", grid.cells(self._reachability.starts))
        yield "The boxes", [*boxes, "(box-at wall)"]
        yield "Where they must go", cell_facts("target", grid.cells(self._reachability.goals))
        yield pddl_writer.ZERO_COST

    def _floor_facts(self) -> Iterator[Group]:
        places, node = self._places, self._node
        crossings = ((c, *row_and_column(c)) for c in sorted({*places, *self._player_starts}))
        sides = ((c, _SIDES[side], node[n]) for c in places for side, n in self._graph.sides(c))
        around = ((c, *(node.get(near, "wall") for near in neighbours(c))) for c in places)
        blocks = ((cell, *others) for cell, others in self._blocks.items())
        yield "Where a box can rest", cell_facts("place", places)
        yield "Rows and columns", atoms("crossing", crossings)
        yield "Where the player can step", pddl_writer.facts("adjacent", self._graph.edges())
        yield "The sides of each place", [*atoms("beside", sides), *atoms("around", around)]
        yield "2x2 blocks, each named by its lower right cell", atoms("square", blocks)

    def _macro_move_facts(self) -> Iterator[Group]:
        node, shifts = self._node, self._shifts
        moves = ((s.box, _SIDES[s.side], s.to, node[s.must_be_free]) for s in shifts)
        turns = (
            (cell, _SIDES[first], _SIDES[second], node[corner], node[neighbours(cell)[second]])
            for cell in self._places
            for *sides, corner in self._graph.corners(cell)
            for first, second in (sides, sides[::-1])
        )
        pairs = ((s.box, _SIDES[s.side], other) for s in shifts for other in s.deadlocks_with)
        yield "Box, the player's side, where it goes, what must be free", atoms("can-shift", moves)
        yield "How the player walks round the corner of a box", atoms("can-turn", turns)
        yield "Deadlocks of two boxes", atoms("lost-with", pairs)

    def _clearing_facts(self) -> Iterator[Group]:
        def cells(shift: Shift) -> list[Cell]:
            stand, room = (
                self._node[neighbours(shift.box)[shift.side]],
                self._node[shift.must_be_free],
            )
            # To leave out a partner only misses some deadlocks. The room fills any spare places.
            nearest = sorted(shift.deadlocks_with, key=partial(dist, shift.to))
            return [shift.box, stand, room, *[*nearest, *[room] * _PARTNERS][:_PARTNERS]]

        if PruningRule.FREEZE_DEADLOCKS in self._pruned.rules:
            yield "What lets a box move at all", atoms("can-clear", map(cells, self._shifts))

    def _detour_facts(self) -> Iterator[Group]:
        def padded(arc: Sequence[Cell]) -> list[Cell | str]:
            return [*arc, *["wall"] * (LONGEST_ARC - len(arc))]

        anchors = zip(_ANCHORS, self._obstacles.anchors, strict=False)
        held = ((anchor, wall) for anchor, walls in anchors for wall in sorted(walls & self._walls))
        detours = (
            (box, _SIDES[one], _SIDES[other], self._node[neighbours(box)[other]], self._ways[way])
            for box, sides, way in self._detours
            for one, other in (sides, sides[::-1])
        )
        arcs = (
            (name, _ANCHORS[way.anchor], *padded(way.inner), *padded(way.outer))
            for way, name in self._ways.items()
        )
        touching = pddl_writer.facts("touches", self._touching)
        yield "Each piece of wall is named by its first cell", cell_facts("box-at", self._walls)
        yield "What can be an obstacle", cell_facts("solid", {cell for cell, _ in self._touching})
        yield "Which obstacles touch", [*atoms("holds", held), *touching]
        yield "The long ways round a box", [*atoms("detour", detours), *atoms("arcs", arcs)]

    def _guidance_facts(self) -> Iterator[Group]:
        rules, steps = self._pruned.rules, self._steps.items()
        fills = ((name, step.cell) for name, step in steps)
        before = (pair for first, then in pairwise(self._layers) for pair in product(first, then))
        later = ((name, cell) for name, step in steps for cell in step.later_cells)
        yield "The packing order", [*atoms("fills", fills), *atoms("before", before)]
        yield "Where the boxes that it parks go later", atoms("moves-on", later)
        yield (
            "Penalties for a box that is in the way, or far off",
            atoms("burdens", self._penalty_points()),
        )
        yield "Points for unreachable regions", atoms("for-pockets", zip(self._points("pockets")))
        if self._options.postponing:
            yield "A box that could be delivered may be parked instead", ["(use-postponing)"]
        if self._may_stop:
            yield "A plan may stop anywhere, at a waypoint", ["(use-stopping)"]
        if PruningRule.FREEZE_DEADLOCKS in rules:
            yield "Freeze deadlocks are pruned", ["(use-frozen)"]
        if PruningRule.PI_CORRALS in rules and not (
            self._options.backwards or self._graph.is_thinned
        ):
            yield "PI-corral pruning is on", ["(use-corrals)"]

    def _goal(self) -> Iterator[Group]:
        def can_block(*cells: Cell | str) -> bool:
            return all(cell == "wall" or cell in self._graph.places for cell in cells)

        packed, regions, blocks = self._points("packed"), self._region_points, self._blocks.items()
        nooks = [cell for cell, (above, left, _) in blocks if can_block(above, left)]
        bends = [cell for cell, (*two, last) in blocks if "wall" not in two and can_block(last)]
        unpacked = negated_atoms("unpacked", product(self._steps, packed))
        nook_goals = negated_atoms("nook", product(nooks, regions))
        bend_goals = atoms("bend", product(bends, regions))
        stuck = product(self._penalties, self._points("stuck"))  # for each place that is no target
        yield "A box on every target", ["(not (unfinished))"]
        yield (
            "Redundant goals, added so that goalcount measures progress. First: packing steps",
            [*unpacked, *negated_atoms("idle", zip(packed))],
        )
        yield "The floor's regions, minus its loops", [*nook_goals, *bend_goals]
        yield "Boxes that cannot be moved just now", negated_atoms("stuck", stuck)
        yield "Boxes in the way, or far off", negated_atoms("burdened", self._penalty_points())
        yield "A position that is lost", negated_atoms("deadlocked", zip(self._deadlock_points))
