"""Lists every reading that fits an example. One small board may fit hundreds."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, product
from typing import TypeVar

from ...errors import Advice, PddlError
from ...formulations.domain import Text
from ...pddl.domain_info import DomainInfo
from ...support.stopping import checkpoint
from ..board.board import Board, BoardSimulation
from ..board.cell_sets import STATIC_SETS, Cells
from ..board.encoding import CellFacts, Encoding
from ..board.explaining import encodings, with_supposed_walls
from ..board.fitting import grids, likeliest, why_no_board
from ..board.reading import symmetry_of
from ..board.roles import ProblemOnGrid
from ..interpreter import Task
from ..problem_info import ProblemInfo
from .adjacency import Adjacency, adjacencies
from .reading import Reading

MOST_READINGS = 3000

_Option = TypeVar("_Option")
_Family = tuple[Reading, list[Adjacency]]
"""The likeliest reading of one board, and all the ways to link the cells of other boards."""


def readings(domain: Text, example: Text) -> list[Reading]:
    """Return the readings that give the example's facts back, the likeliest first.

    Raises `PddlError` if there is none.
    """
    task = Task(DomainInfo.of(domain.text), ProblemInfo.of(example.text))
    best: list[_Family] = []
    failures: list[tuple[bool, list[str]]] = []
    for seen in grids(task.domain, task.problem):
        found, fitting = likeliest(seen, list(encodings(seen))), []
        failures += [(True, each.faults) for each in found if each.not_understood]
        for encoding in (each for each in found if not each.not_understood):
            for family in _families(domain, example.source, task, seen, encoding):
                if misfits := family[0].misfits():
                    failures.append((False, misfits))
                else:
                    fitting.append(family)
        if fitting and (not best or _unread(fitting) < _unread(best)):
            best = fitting
        if best and not _unread(best):
            break
    if best:
        merged = heapq.merge(*(_variations(*each) for each in best), key=lambda pair: pair[0])
        return [reading for _, reading in islice(merged, MOST_READINGS)]
    nearest = min(failures, key=lambda each: (each[0], len(each[1])))[1] if failures else None
    cause = why_no_board(nearest, task.domain, task.problem)
    raise PddlError(f"{example.source}: {cause}", advice=Advice.TEMPLATE)


def wall_marks(encoding: Encoding, domain: DomainInfo) -> list[CellFacts]:
    """Return the tested static facts that may tell walls from floor, on a board without walls."""
    return [
        facts
        for facts in encoding.facts
        if facts.pattern[0] in domain.tested - domain.fluents
        and facts.pattern not in encoding.lines
        and {Cells.WALLS, Cells.FLOOR}.intersection(facts.candidates)
    ]


def _unread(families: list[_Family]) -> int:
    return min(len(reading.encoding.unread) for reading, _ in families)


def _families(
    domain: Text, source: str, task: Task, seen: ProblemOnGrid, encoding: Encoding
) -> Iterator[_Family]:
    """Yield an encoding's family, after the one in which walls are supposed, if they may be."""
    variants = [encoding]
    is_plain = not (encoding.layout.axes or encoding.may_hide_walls or encoding.split_player)
    if is_plain and not encoding.cells(Cells.WALLS):
        supposed = with_supposed_walls(seen, encoding)
        variants[:0] = [supposed] if wall_marks(supposed, task.domain) else []
    symmetry = symmetry_of(encoding, task)
    own = BoardSimulation(Board.of(task.domain, encoding.turned(symmetry)), task)
    for variant in (each.turned(symmetry) for each in variants):
        links = adjacencies(task.domain, task.problem, variant)
        yield Reading.of(domain, source, own, variant, links[0]), links


def _variations(
    first: Reading, links: list[Adjacency]
) -> Iterator[tuple[tuple[bool, int], Reading]]:
    """Yield each choice of a set for every predicate, after a key that puts the likeliest first."""
    encoding = first.encoding
    if first.unwritable:
        yield (False, 0), first
        return
    options = [_meanings(facts, first) for facts in encoding.facts]
    for changes, (link, *sets) in _nearest_first(
        [range(len(links)), *map(range, map(len, options))]
    ):
        checkpoint()
        chosen = [
            facts._replace(candidates=(own[index], *facts.candidates))
            for facts, own, index in zip(encoding.facts, options, sets, strict=True)
        ]
        varied = first.varied(replace(encoding, facts=chosen), links[link])
        yield (not encoding.supposes_walls, changes), varied


def _meanings(facts: CellFacts, reading: Reading) -> Sequence[Cells]:
    """Return the sets that a pattern may stand for. A fluent's is likely one that moves change."""
    if facts.pattern in reading.player_patterns:
        return [facts.cells]
    if facts.pattern[0] in reading.info.fluents:
        return sorted(facts.candidates, key=STATIC_SETS.__contains__)
    # What no action changes means something that no move changes, if anything such fits.
    static = [each for each in facts.candidates if each in (*STATIC_SETS, Cells.NONE, facts.role)]
    return static if static and facts.cells != Cells.BOXES else facts.candidates


def _nearest_first(options: Sequence[Sequence[_Option]]) -> Iterator[tuple[int, Sequence[_Option]]]:
    """Yield each choice of one option for every place, and how many are not the first there."""
    open_places = [place for place, own in enumerate(options) if own[1:]]
    for changes in range(len(open_places) + 1):
        for places in combinations(open_places, changes):
            sides = (own[1:] if at in places else own[:1] for at, own in enumerate(options))
            yield from ((changes, choice) for choice in product(*sides))
