"""Picks the encodings that fit a problem best, and says why when there is none."""

from collections import Counter
from collections.abc import Iterator

from ...deadlocks.dead_squares import dead_squares
from ...game.level import neighbours
from ...pddl.domain_info import DomainInfo
from ..problem_info import ProblemInfo
from .cell_sets import Cells
from .encoding import CELL, Encoding
from .layout import SYMMETRIES, layouts
from .roles import ProblemOnGrid

_MOST_FACTS_NAMED = 6
_SETS_OF_TARGETS = {Cells.TARGETS, Cells.NON_TARGETS, Cells.WALLS | Cells.NON_TARGETS}


def grids(domain: DomainInfo, problem: ProblemInfo) -> Iterator[ProblemOnGrid]:
    """Yield the problem on each grid that its facts allow, the likeliest first."""
    if not _goal_on_the_player(domain, problem):  # the player would be taken for a box
        for layout in layouts(domain, problem):
            yield ProblemOnGrid(domain, problem, layout.turned(SYMMETRIES[0]))


def likeliest(seen: ProblemOnGrid, found: list[Encoding]) -> list[Encoding]:
    """Return the encodings that leave the fewest predicates unread, or else the nearest miss."""
    understood = [each for each in found if not each.not_understood]
    if not understood:
        return sorted(found, key=lambda each: len(each.faults))[:1]
    words = _behind_the_goal(seen)
    understood = [each for each in understood if _has_the_goals_targets(each, words)] or understood
    fewest = min(len(each.unread) for each in understood)
    best = [each for each in understood if len(each.unread) == fewest]
    best.sort(key=_has_an_odd_goal)
    # A predicate that means something even where there is no wall is no mark for walls.
    plain = {f.pattern[0] for each in best if not each.cells(Cells.WALLS) for f in each.facts}
    rivals = [
        each
        for each in understood
        if len(each.unread) == fewest + 1
        and plain.isdisjoint(each.unread)
        and any(_may_be_floor(seen, walled, each) for walled in best)
    ]
    for rival in rivals:
        rival.may_hide_walls = True
    return rivals + best


def listed(faults: list[str]) -> str:
    """Return the first few of some odd facts, as part of a sentence."""
    more = len(faults) - _MOST_FACTS_NAMED
    return "; ".join(faults[:_MOST_FACTS_NAMED]) + (f"; and {more} more" if more > 0 else "")


def why_no_board(faults: list[str] | None, domain: DomainInfo, problem: ProblemInfo) -> str:
    """Return the message for the facts that the best guess left unexplained, or for no guess."""
    if goal := _goal_on_the_player(domain, problem):
        return f"the goal {goal} is the player's cell, and Sokoban's is a box on every target"
    if faults is None:
        predicates = ", ".join(sorted({fact[0] for fact in problem.facts})) or "no predicate"
        return f"the facts of {predicates} give no grid with a player, boxes and as many targets"
    return f"these are not understood: {listed(faults)}"


def _behind_the_goal(seen: ProblemOnGrid) -> set[str]:
    """Return the names, other than fluents, in the goal and in whatever can make it true."""
    domain, words = seen.domain, set[str](seen.problem.goal.tokens())
    makers = (s for s in domain.schemas if words & domain.fluents & {*s.field(":effect").tokens()})
    return words.union(*(each.tokens() for each in (*makers, *domain.derived))) - domain.fluents


def _has_the_goals_targets(encoding: Encoding, words: set[str]) -> bool:
    """Return whether the targets are cells that the goal depends on, as teleporters are not."""
    marks = (each for each in encoding.facts + encoding.types if each.pattern[0] in words)
    names_cells = encoding.box_on_each_target or any(CELL in g.pattern for g in encoding.goals)
    return bool(names_cells) or any(_SETS_OF_TARGETS.intersection(m.candidates) for m in marks)


def _has_an_odd_goal(encoding: Encoding) -> bool:
    """Return whether the goal asks for facts that cannot be about boxes. Few authors' goals do."""
    wanted = {goal.pattern for goal in encoding.goals}
    facts = (each for each in encoding.facts if each.pattern in wanted)
    return not all(any(cells in Cells.BOXES for cells in each.candidates) for each in facts)


def _may_be_floor(seen: ProblemOnGrid, walled: Encoding, rival: Encoding) -> bool:
    """Return whether one encoding's walls may be floor with a mark, as dead squares can have.

    In the rival they are floor. Walls are beyond doubt if they are called so, or enclose the room.
    """
    walls, pieces = walled.cells(Cells.WALLS), (Cells.PLAYER, Cells.BOXES, Cells.TARGETS)
    if (
        not walls
        or rival.cells(Cells.WALLS)
        or any(walled.cells(each) != rival.cells(each) for each in pieces)
        or any("wall" in name for name in rival.unread.keys() - walled.unread.keys())
        or all(seen.grid.issuperset(neighbours(cell)) for cell in walled.cells(Cells.FLOOR))
    ):
        return False
    changing = (each for each in walled.facts if each.pattern[0] in seen.domain.fluents)
    are_free = any(Cells.WALLS | Cells.EMPTY_FLOOR in each.cells for each in changing)
    return are_free or walls <= dead_squares(rival.whole_level)


def _goal_on_the_player(domain: DomainInfo, problem: ProblemInfo) -> str:
    """Return the goal's atom, if it has one, of the only single fact that every action needs."""
    counts = Counter(fact[0] for fact in problem.facts if fact[1:])
    needed = {name for name in domain.fluents if counts[name] == 1}
    for schema in domain.schemas:
        needed &= {part.head for part in schema.field(":precondition").conjuncts()}
    atoms = (atom for atom in problem.goal.conjuncts() if needed == {atom.head})
    return str(next(atoms, "")) if domain.schemas[1:] else ""
