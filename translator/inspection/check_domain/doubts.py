"""Says what keeps a check from a verdict, and what problem would settle it."""

from collections.abc import Iterator, Sequence

from ...pddl.domain_info import DomainInfo
from ...user_pddl.bisimulation import Bisimulation
from ...user_pddl.board.cell_sets import Cells
from ...user_pddl.board.encoding import filled
from ...user_pddl.board.fitting import listed
from ...user_pddl.domain import UserDomain
from ...user_pddl.example.domain import OWN_TARGETS
from ...user_pddl.example.reading import Reading
from ...user_pddl.example.readings import MOST_READINGS, wall_marks
from ...user_pddl.lints import complementary
from ...user_pddl.problem_info import Atom, atom_text

_ROOM = "A problem whose room is at least three cells each way, with a wall inside it,"
_TEMPLATE = "A template that writes them would settle it, in place of the example."
_MOST_WALLS_THAT_MAY_BE_SLIPS = 2


def unexercised(
    reading: UserDomain, readings: Sequence[Reading], trials: Sequence[Bisimulation]
) -> list[str]:
    """Return why trials that found no difference still do not show that the domain is right."""
    info = reading.info
    facts = {name for each in trials for name in each.simulation.task.fact_counts}
    if found := [_no_facts(info, name) for name in info.tested_statics if name not in facts]:
        return found
    applied = {start for each in trials for start in each.applied}
    found += (
        f"The action {schema[1]}, on line {schema.line}, applied on no board, so it was not "
        "checked. A problem in which it applies would settle it."
        for schema in info.schemas
        if schema.start not in applied and not complementary(schema.field(":precondition"))
    )
    if not (isinstance(reading, Reading) and _is_open_room(reading)):
        return found
    if readings[0].encoding.supposes_walls and not reading.encoding.supposes_walls:
        found += (
            f"The problem has no wall, and the domain is right only if a wall is no object, and "
            f"wrong if it is a cell without {facts.pattern[0]}. {_ROOM} would settle it."
            for facts in wall_marks(reading.encoding, info)
            if Cells.FLOOR in facts.candidates
        )
    return found


def blind_spots(reading: Reading, readings: Sequence[Reading]) -> list[str]:
    """Return why a difference on a board that we wrote may be no fault of the domain."""
    info, encoding = reading.info, reading.encoding
    if reading.unwritable:
        unread = [name for name in encoding.unread if _testers(info, name)] or [*encoding.unread]
        tested = "".join(f" {_testers(info, name) or 'No action'} tests {name}." for name in unread)
        why = (
            "these may mark walls, or only cells to avoid"
            if encoding.may_hide_walls
            else "these fit no plain set of cells, such as the targets or the walls"
        )
        return [
            f"No other board can be written like this problem, since {why}: "
            f"{listed(reading.unwritable)}.{tested} Such facts may forbid legal moves, such as "
            f"pushes onto dead squares. {_TEMPLATE}"
        ]
    unshown = set(reading.unshown).intersection(*(each.unshown for each in readings))
    found = [_no_facts(info, name) for name in reading.unshown if name in unshown]
    found += (
        f"Actions change {atom_text(fact)}, which is about no cell. One problem cannot show what "
        f"such facts would be on another board. {_TEMPLATE}"
        for fact in counters(reading)[:1]
    )
    in_actions = {word for schema in info.schemas for word in schema.tokens()}
    if fixed := sorted(encoding.board_objects & info.constants.keys() & in_actions):
        found.append(
            f"The actions name {fixed[0]}, which belongs to this one board. A domain that leaves "
            "the board to its problems would settle it."
        )
    if len(readings) >= MOST_READINGS:
        found.append(f"The problem can be read in too many ways to try. {_ROOM} would settle it.")
    return found


def counters(reading: Reading) -> list[Atom]:
    """Return the facts that actions change, and whose objects have nothing to do with the board."""
    encoding = reading.encoding
    patterns = [each.pattern for each in encoding.facts]
    patterns += (rule.pattern for rule in reading.adjacency.rules)
    on_the_board = {word for pattern in patterns for word in pattern[1:]}
    changing = (fact for fact in encoding.constant_facts if fact[0] in reading.info.fluents)
    return [fact for fact in changing if not on_the_board.issuperset(fact[1:])]


def remarks(reading: Reading) -> Iterator[str]:
    """Yield what the author should know about how their problem was read, whatever the verdict."""
    encoding = reading.encoding
    if not reading.unwritable:
        for name in encoding.unread:
            yield f"no action or goal tests {name}, so its facts were left out of other boards"
    if reading.has_own_targets:
        yield f"{OWN_TARGETS}; only the actions are held to the rules"
    walls = sorted(encoding.cells(Cells.WALLS))
    is_marked = any(
        Cells.WALLS in each.cells and Cells.EMPTY_FLOOR not in each.cells
        for each in encoding.facts + encoding.types
    )
    free = [
        each
        for each in encoding.facts
        if Cells.EMPTY_FLOOR in each.cells and Cells.WALLS not in each.cells
    ]
    if free and not is_marked and len(walls) <= _MOST_WALLS_THAT_MAY_BE_SLIPS:
        for cell in map(encoding.layout.names.__getitem__, walls):
            lacking = atom_text(filled(free[0].pattern, cell))
            yield f"{' '.join(cell)} is read as a wall, only because there is no fact {lacking}"


def _is_open_room(reading: Reading) -> bool:
    """Return whether the example's floor is a whole rectangle, so that it shows no wall at all."""
    rows, columns = map(set, zip(*reading.encoding.contents, strict=True))
    is_whole = len(reading.encoding.cells(Cells.FLOOR)) == len(rows) * len(columns)
    return is_whole and not reading.encoding.layout.off_board


def _no_facts(domain: DomainInfo, predicate: str) -> str:
    return (
        f"{_testers(domain, predicate) or 'An axiom'} tests {predicate}, and no fact shows what "
        f"that means. A problem with facts of {predicate} would settle it."
    )


def _testers(domain: DomainInfo, predicate: str) -> str:
    """Return the start of a sentence about the first action that mentions a predicate."""
    return next((f"The action {s[1]}" for s in domain.schemas if predicate in s.tokens()[2:]), "")
