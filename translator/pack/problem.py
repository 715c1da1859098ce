"""Writes a problem for pddl/pack.pddl, whose comments explain each predicate."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count, pairwise, product
from math import dist
from typing import NamedTuple

from ..deadlocks.pruning import PrunedLevel, PruningRule
from ..formulations import pddl_writer
from ..formulations.pddl_writer import Group, atoms, cell_facts, negated_atoms, row_and_column
from ..game.level import Cell, neighbours
from ..pddl.domain_info import DomainInfo
from .analysis import analysis_of
from .features import PackOptions, square_penalties
from .floor_graph import Shift
from .local_deadlocks import MOST_BOXES, deadlock_patterns

_SIDES = ("up", "down", "left", "right")
_PARTNERS = 3
"""`can-clear` has room for this many boxes with which a move would be a deadlock."""
_DEADLOCK_POINTS = 20
"""With this penalty, a position that is lost is not taken for the best waypoint."""


class PackingStep(NamedTuple):
    """One step of the packing order, which puts a box on `cell`."""

    cell: Cell
    later_cells: Sequence[Cell] = ()
    """The cells to which later steps take the box, if this step only parks it."""
    parked: Sequence[Cell] = ()
    """The cells on which other boxes are parked during this step."""


PackingOrder = list[list[PackingStep]]
"""The layers of a packing order. The steps of one layer can be done in any order."""


@dataclass(frozen=True)
class Variant:
    """How a problem differs from that of a whole level: for a waypoint, or to empty a room."""

    may_stop: bool = False
    """Whether a plan may end anywhere."""
    finish: Cell | None = None
    """Where the player must end up, in a search that runs forwards."""
    first_stands: Sequence[Cell] = ()
    """The player may begin on any of these cells, and then end up anywhere."""
    sinks: Sequence[Cell] = ()
    """A box that is delivered to one of these cells vanishes."""
    penalties: Mapping[Cell, int] = field(default_factory=dict)
    """Further points for a box on each of these cells."""


class PackProblem:
    """Writes the objects, the facts and the goal of one level under one guidance."""

    def __init__(
        self,
        pruned: PrunedLevel,
        options: PackOptions,
        order: PackingOrder,
        variant: Variant | None = None,
    ) -> None:
        self._pruned, self._options, self._variant = pruned, options, variant or Variant()
        self._analysis = analysis = analysis_of(pruned, options.backwards)
        self._graph, self._reachability = analysis.graph, analysis.reachability
        self._places, self._node = sorted(self._graph.places), self._graph.node
        self._region_points = [*self._points("regions"), *self._points("pockets")]
        points = range(1, _DEADLOCK_POINTS + 1) if self._variant.may_stop else ()
        self._deadlock_points = [f"deadlock{number}" for number in points]
        blocking = analysis.blocking_squares if options.blocking else []
        self._penalties = square_penalties(self._reachability, self._graph, blocking, options)
        for cell in self._penalties:
            self._penalties[cell] += self._variant.penalties.get(cell, 0)
        numbers = count(1)
        self._layers = [{f"step{next(numbers)}": step for step in layer} for layer in order]
        self._steps = {name: step for layer in self._layers for name, step in layer.items()}

    def text(self, domain: DomainInfo) -> str:
        """Return the PDDL problem. A user's copy of the domain gets only the facts that it uses."""
        groups = [
            *self._initial_state(),
            *self._floor_facts(),
            *self._macro_move_facts(),
            *self._deadlock_facts(),
            *self._guidance_facts(),
        ]
        init: list[Group] = [
            (comment, [line for line in lines if line.split()[0].strip("()") in domain.predicates])
            for comment, lines in groups
        ]
        init.append(pddl_writer.ZERO_COST)
        return pddl_writer.problem(self._pruned.level, domain, self._objects(), init, self._goal())

    @cached_property
    def _player_starts(self) -> list[Cell]:
        """The nodes on which the player can be before the first action."""
        cells, grid = self._variant.first_stands, self._reachability.grid
        if self._options.backwards and not cells:
            regions = grid.regions(grid.floor & ~self._reachability.starts)
            return [self._node[grid.cell(region & -region)] for region in regions]
        return [self._node[cell] for cell in cells or [self._pruned.level.player]]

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
        yield from pddl_writer.cell_objects({*self._node.values(), *self._blocks})
        highest_penalty = max(self._penalties.values(), default=0)
        for type_name, names in (
            ("line", pddl_writer.rows_and_columns({*self._places, *self._player_starts})),
            ("step", list(self._steps)),
            ("packing-point", self._points("packed")),
            ("region-point", self._region_points),
            ("stuck-point", self._points("stuck")),
            ("deadlock-point", self._deadlock_points),
            ("burden-point", [f"burden{number}" for number in range(1, highest_penalty + 1)]),
        ):
            yield from pddl_writer.objects(names, type_name)

    def _initial_state(self) -> Iterator[Group]:
        grid, variant, starts = self._reachability.grid, self._variant, self._player_starts
        here = atoms("beside", ((cell, "here", cell) for cell in starts))
        if self._options.backwards or variant.first_stands:
            stands = cell_facts("last-stand", starts)
            yield "The level is played backwards", ["(unwound)", *stands, *here]
        else:
            marked = atoms("marked", zip(sorted(row_and_column(*starts))))
            yield "The player", [*marked, "(player-side here)", *here]
        is_whole_level_backwards = self._options.backwards and not variant.first_stands
        if finish := self._pruned.level.player if is_whole_level_backwards else variant.finish:
            yield "Where the player must end up", cell_facts("home", [self._node[finish]])
        boxes = cell_facts("box-at", grid.cells(self._reachability.starts))
        yield "The boxes", [*boxes, "(box-at wall)"]
        yield "Where they must go", cell_facts("target", grid.cells(self._reachability.goals))
        yield "Where they vanish", cell_facts("sink", variant.sinks)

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
        node, shifts = self._node, self._analysis.shifts
        moves = ((s.box, _SIDES[s.side], s.to, node[s.must_be_free]) for s in shifts)
        turns = (
            (cell, _SIDES[first], _SIDES[second], node[corner], node[neighbours(cell)[second]])
            for cell in self._places
            for *sides, corner in self._graph.corners(cell)
            for first, second in (sides, sides[::-1])
        )
        yield "Box, the player's side, where it goes, what must be free", atoms("can-shift", moves)
        yield "How the player walks round the corner of a box", atoms("can-turn", turns)
        if self._options.detours:
            detours = ((c, _SIDES[one], _SIDES[other]) for c, one, other in self._analysis.detours)
            yield "Where the player may have a long way round a box", atoms("may-turn", detours)

    def _deadlock_facts(self) -> Iterator[Group]:
        def clearing(shift: Shift) -> list[Cell]:
            stand, room = self._node[shift.stand], self._node[shift.must_be_free]
            # To leave out a partner only misses some deadlocks. The room fills any spare places.
            nearest = sorted(shift.deadlocks_with, key=partial(dist, shift.to))
            return [shift.box, stand, room, *[*nearest, *[room] * _PARTNERS][:_PARTNERS]]

        rules, shifts, options = self._pruned.rules, self._analysis.shifts, self._options
        pairs = ((s.box, _SIDES[s.side], other) for s in shifts for other in s.deadlocks_with)
        yield "Deadlocks of two boxes", atoms("lost-with", pairs)
        if options.patterns and PruningRule.PAIR_DEADLOCKS in rules:
            patterns: Iterator[tuple[Cell | str, ...]] = (
                (s.box, _SIDES[s.side], *others, *["wall"] * (MOST_BOXES - 1 - len(others)))
                for s, others in deadlock_patterns(self._pruned, options.backwards)
            )
            yield "Local deadlock patterns", atoms("jams-with", patterns)
        if PruningRule.FREEZE_DEADLOCKS in rules:
            facts = ["(use-frozen)", *atoms("can-clear", map(clearing, shifts))]
            yield "Freeze deadlocks are pruned. This is what lets a box move at all", facts
        if PruningRule.PI_CORRALS in rules and not (options.backwards or self._graph.is_thinned):
            yield "PI-corral pruning is on", ["(use-corrals)"]

    def _guidance_facts(self) -> Iterator[Group]:
        steps = self._steps.items()
        fills = ((name, step.cell) for name, step in steps)
        before = (pair for first, then in pairwise(self._layers) for pair in product(first, then))
        yield "The packing order", [*atoms("fills", fills), *atoms("before", before)]
        if later := {(name, cell) for name, step in steps for cell in step.later_cells}:
            parked = ((name, cell) for name, step in steps for cell in step.parked)
            facts = ["(use-parking)", *atoms("moves-on", sorted(later)), *atoms("needs", parked)]
            yield "The boxes that it parks", facts
        yield (
            "Penalties for a box that is in the way, or far off",
            atoms("burdens", self._penalty_points()),
        )
        yield "Points for unreachable regions", atoms("for-pockets", zip(self._points("pockets")))
        if self._options.postponing:
            yield "A box that could be delivered may be parked instead", ["(use-postponing)"]
        if not self._options.splitting:
            yield "No box is parked in a doorway or a tunnel", ["(use-parking-rule)"]
        if self._variant.may_stop:
            yield "A plan may stop anywhere, at a waypoint", ["(use-stopping)"]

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
