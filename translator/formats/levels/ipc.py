"""Reads the Sokoban problems of the International Planning Competitions of 2008 and 2011."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from ...errors import FileError, IllegalStepError, LevelError
from ...game.level import Cell, Level, check_size
from ...game.rules import Action, Move
from ...pddl import parser
from ...support.text import count_of
from .entry import LazyLevel

_START = re.compile(r"(?:\s|;[^\r\n]*[\r\n])*\(\s*define\b", re.IGNORECASE)
_DIRECTIONS = {f"dir-{action.name.lower()}": action for action in Action}
_ARITIES = {"at": 2, "at-goal": 1, "clear": 1, "is-goal": 1, "is-nongoal": 1, "move-dir": 3}

_Facts = defaultdict[str, set[tuple[str, ...]]]


@dataclass(frozen=True)
class IpcProblem:
    """A competition's problem: its level, and the names of its objects."""

    level: Level
    player: str
    stones: dict[Cell, str]
    locations: dict[Cell, str]

    def plan(self, moves: Sequence[Move]) -> str:
        """Return the moves as a plan file for the competition's own domain and problem."""
        stones, name, lines = dict(self.stones), self.locations, []
        for action, before, after in moves:
            here, ahead = before.player, after.player
            tokens = ["move", self.player, name[here], name[ahead]]
            if ahead in stones:
                to = action.ahead_of(ahead)
                stones[to] = stones.pop(ahead)
                kind = "push-to-goal" if to in self.level.targets else "push-to-nongoal"
                tokens = [kind, self.player, stones[to], name[here], name[ahead], name[to]]
            lines.append(f"({' '.join(tokens)} dir-{action.name.lower()})\n")
        return "".join(lines) + f"; cost = {sum(move.is_push for move in moves)} (general cost)\n"


def is_pddl(text: str) -> bool:
    """Return whether the text begins like a PDDL domain or problem."""
    return bool(_START.match(text[:100_000]))


def is_ipc_plan(plan: Sequence[str]) -> bool:
    """Return whether the plan's first action ends in one of the competitions' directions."""
    return bool(plan) and _direction(plan[0]) is not None


def action_ids(plan: Sequence[str]) -> list[Action]:
    """Return the direction of each action of a plan in the competitions' domain."""
    directions = list(map(_direction, plan))
    if None in directions:
        at = directions.index(None)
        raise IllegalStepError(at + 1, f"{plan[at]} does not end in a direction")
    return list(filter(None, directions))


def require_same_actions(plan: Sequence[str], right: str) -> None:
    """Raise `IllegalStepError` where a plan departs from the plan file that makes its moves."""
    for number, (given, line) in enumerate(zip(plan, right.splitlines(), strict=False), 1):
        if given.replace("_", "-") != line.replace("_", "-"):
            raise IllegalStepError(number, f"{given} does not apply; that move is {line}")


def _direction(action: str) -> Action | None:
    return _DIRECTIONS.get(action.rstrip(")").rpartition(" ")[2].replace("_", "-"))


def read(text: str) -> list[LazyLevel]:
    """Return the one level of a problem. Raises `FileError` if it is not Sokoban."""
    definition = parser.parse(text)
    if not definition.section("problem"):
        raise FileError("it is a PDDL domain; give the problem, which holds the level")
    try:
        problem = _problem(definition)
    except LevelError as error:
        hint = "If it is for another domain, give that with --domain"
        raise FileError(f"this PDDL problem is not a Sokoban level: {error}. {hint}") from None
    title = " ".join(definition.section("problem").tokens()[1:])
    return [LazyLevel(title, lambda: problem.level, source_problem=problem)]


def _problem(definition: parser.Expression) -> IpcProblem:
    kind = {*definition.section(":metric").tokens(), *definition.section(":domain").tokens()}
    if kind & {"total-time", "sokoban-temporal"}:
        raise LevelError("it is temporal, and only the sequential tracks' problems are read")
    facts = _facts(definition.section(":init"))
    players, stones = (_objects(definition, kind) for kind in ("player", "stone"))
    at = {thing: location for thing, location in facts["at"]}  # noqa: C416 - pairs, for mypy
    if len(players) != 1:
        raise LevelError(f"it has {count_of(len(players), 'player')}, and must have one")
    if at.keys() != {*players, *stones} or not len(facts["at"]) == len(at) == len({*at.values()}):
        raise LevelError("the player and each stone must be `at` one location of their own")
    _check_goal(definition.section(":goal"), stones)

    goals = {location for (location,) in facts["is-goal"]}
    cells = _cells_of_locations(at[players[0]], facts["move-dir"])
    _check_redundant_facts(facts, set(cells), goals, at, stones)
    if shut_in := sorted(set(map(at.get, stones)).symmetric_difference(goals) - set(cells)):  # type: ignore[type-var]
        raise LevelError(f"{shut_in[0]} has a stone or a goal, and no move leads there")
    floor = frozenset(cells.values())
    around = {
        (r + down, c + right) for r, c in floor for down, right in product((-1, 0, 1), repeat=2)
    }
    placed = {cells[at[stone]]: stone for stone in stones if at[stone] in cells}
    targets = frozenset(cells[goal] for goal in goals if goal in cells)
    level = Level(
        frozenset(around - floor), floor, targets, frozenset(placed), cells[at[players[0]]]
    )
    return IpcProblem(level, players[0], placed, {cell: name for name, cell in cells.items()})


def _facts(init: parser.Expression) -> _Facts:
    facts: _Facts = defaultdict(set)
    for fact in init.children():
        if fact.head == "=":
            continue
        if _ARITIES.get(fact.head) != len(fact) - 1 or fact.children():
            raise LevelError(
                f"line {fact.line}: {str(fact)[:60]} is not a fact of the competitions' domain, "
                f"whose predicates are {', '.join(_ARITIES)}"
            )
        facts[fact.head].add(tuple(map(str, fact[1:])))
    return facts


def _objects(definition: parser.Expression, kind: str) -> list[str]:
    groups = re.findall(r"(.*?) - (\S+)", " ".join(definition.section(":objects").tokens()[1:]))
    return [name for names, each in groups if each == kind for name in names.split()]


def _check_goal(goal: parser.Expression, stones: list[str]) -> None:
    wanted = {str(each) for each in (goal.section("and") or goal).children()}
    if any(atom.startswith("(at ") for atom in wanted):
        raise LevelError("its goal gives a box, or the player, a target of its own")
    if wanted != {f"(at-goal {stone})" for stone in stones}:
        raise LevelError("its goal must be `at-goal` for every stone, and nothing else")


def _cells_of_locations(start: str, moves: set[tuple[str, ...]]) -> dict[str, Cell]:
    """Lay out the locations that the player can reach, by their `move-dir` facts alone."""
    exits = defaultdict(list)
    for here, there, direction in sorted(moves):
        if direction not in _DIRECTIONS:
            raise LevelError(f"{direction} is none of {', '.join(_DIRECTIONS)}")
        exits[here].append((_DIRECTIONS[direction], there))
    cells, frontier = {start: (0, 0)}, [start]
    for here in frontier:
        for action, there in exits[here]:
            if there not in cells:
                cells[there] = action.ahead_of(cells[here])
                frontier.append(there)
    names = {cell: name for name, cell in cells.items()}
    for here, cell in cells.items():
        on_a_grid = {(a, names[a.ahead_of(cell)]) for a in Action if a.ahead_of(cell) in names}
        if names[cell] != here or on_a_grid != set(exits[here]):
            raise LevelError(f"the move-dir facts at {here} are not those of a square grid")
    rows, columns = zip(*names, strict=True)
    top, left = min(rows) - 1, min(columns) - 1
    check_size(max(rows) - top + 2, max(columns) - left + 2)
    return {name: (row - top, column - left) for name, (row, column) in cells.items()}


def _check_redundant_facts(
    facts: _Facts, floor: set[str], goals: set[str], at: dict[str, str], stones: list[str]
) -> None:
    """Check the facts that follow from the others. If they differ, so do the rules."""
    for predicate, scope, expected in (
        ("clear", floor, floor - set(at.values())),
        ("is-nongoal", floor, floor - goals),
        ("at-goal", set(stones), {stone for stone in stones if at[stone] in goals}),
    ):
        if odd := sorted({name for (name,) in facts[predicate] if name in scope} ^ expected):
            raise LevelError(f"({predicate} {odd[0]}) does not fit the other facts")
