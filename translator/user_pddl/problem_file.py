"""Reads a PDDL problem as an entry of a collection, and decides how it is to be solved.

A problem that comes with its domain is always planned as given. One that comes alone is taken to be
in a built-in domain, and stands for its level only if it says just what we would write.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..errors import Advice, FileError, LevelError
from ..formats.levels.drawn import drawn_level, is_unedited, with_name
from ..formats.levels.entry import Entry, LazyLevel, ProblemDomain
from ..formulations import BUILTIN_DOMAINS
from ..formulations.builtin import BuiltinDomain
from ..formulations.domain import Text
from ..formulations.ipc import stone_names
from ..game.level import Level, cell_name
from .domain import parsed, read_problem_info
from .given_task import GivenTask
from .loading import warn
from .model import Model
from .problem_info import Atom, ProblemInfo, atom_text
from .slips import problem_slips

_PRUNED_PREDICATE = "can-push"


@dataclass(frozen=True)
class ProblemFile:
    """A problem, in the domain that came with it or else in a built-in one."""

    task: GivenTask
    builtin: BuiltinDomain | None = None

    @property
    def has_own_domain(self) -> bool:
        """Whether the user gave the problem's domain."""
        return self.builtin is None

    @property
    def is_level(self) -> bool:
        """Whether the problem has exactly the plans of its board, so any domain may solve it."""
        return bool(self.builtin and self.task.has_one_move_per_action) and not self.differences

    def level(self) -> Level:
        """Return the problem's board. Raises `LevelError` if the problem has other rules."""
        level = self.task.board.level
        # Pruning leaves pushes out, so their lack does not make the board another.
        serious = [text for predicate, text in self.differences if predicate != _PRUNED_PREDICATE]
        if serious:
            raise LevelError(f"this PDDL problem is not a Sokoban level: {serious[0]}")
        return level

    @cached_property
    def differences(self) -> list[tuple[str, str]]:
        """How the problem departs from ours for its board: any missing predicate, and a message."""
        if not (self.builtin and self.task.has_one_move_per_action):
            return []
        return list(_differences(self.task, self.builtin))


def task_of(entry: Entry) -> GivenTask | None:
    """Return the entry's PDDL, if that must be planned as it was given."""
    problem = entry.source_problem
    return problem.task if isinstance(problem, ProblemFile) and not problem.is_level else None


def read(text: str, source: str, domain: ProblemDomain | None) -> LazyLevel:
    """Return the entry for a problem. Raises `FileError`, or `PddlError` if it has a domain."""
    if domain:
        own = Text(domain.text, domain.source)
        if not domain.writes_problems or (
            read_problem_info(text, source).domain_name == parsed(*own).name
        ):
            task = GivenTask.of(own, Text(text, source))
            warn(task.warnings)
            return _entry(ProblemFile(task))
    problem = ProblemInfo.of(text)
    named = (each for each in BUILTIN_DOMAINS.values() if each.info.name == problem.domain_name)
    builtin = next(named, BUILTIN_DOMAINS["ipc"])
    if (level := drawn_level(text)) and is_unedited(with_name(text, "level"), builtin.problem):
        return LazyLevel(problem.name, lambda: level)
    if slip := next(problem_slips(builtin.info, problem), None):
        raise FileError(
            f"this PDDL problem is not a Sokoban level in the {builtin.name} domain: "
            f"{slip.rstrip('.')}",
            advice=Advice.DOMAIN,
        )
    return _entry(ProblemFile(GivenTask(builtin.text, builtin.source, Text(text, source)), builtin))


def _entry(problem: ProblemFile) -> LazyLevel:
    return LazyLevel(problem.task.problem_info.name, problem.level, source_problem=problem)


def _differences(given: GivenTask, builtin: BuiltinDomain) -> Iterator[tuple[str, str]]:
    """Compare a problem with the one that we write for its board, under the problem's names."""
    board, theirs = given.board, given.problem_info
    ours = ProblemInfo.of(builtin.problem(board.level, frozenset()))
    names = {cell_name(cell): board.cells[cell][0] for cell in board.level.floor}
    floor = set(names.values())
    names |= {name: board.boxes.get(box, name) for box, name in stone_names(board.level).items()}
    names |= zip(builtin.player_atom[1:], [*board.player_patterns, ()][0][1:], strict=False)
    on_board = set(names.values())

    def renamed(atom: Atom) -> Atom:
        return atom[0], *(names.get(word, word) for word in atom[1:])

    written = set(map(renamed, ours.facts))
    for fact, line in theirs.facts.items():
        if fact not in written and not on_board.isdisjoint(fact[1:]):
            yield "", f"{atom_text(fact)} on line {line} does not fit the other facts"
    absent = floor - theirs.objects.keys()  # pruning leaves out the cells that cannot be reached
    for fact in sorted(written.difference(theirs.facts)):
        if absent.isdisjoint(fact):
            yield fact[0], f"it lacks {atom_text(fact)}"
    wanted = {atom_text(renamed(tuple(map(str, part)))) for part in ours.goal.conjuncts()}
    start = Model(given.task, given.task.init)
    for part in theirs.goal.conjuncts():
        is_settled = on_board.isdisjoint(part.tokens()) and not part.children()
        if str(part) not in wanted and not (is_settled and start.holds(part, {})):
            yield "", f"its goal has {str(part)[:60]}, and not just any box on each target"
    for goal in sorted(wanted.difference(map(str, theirs.goal.conjuncts()))):
        if absent.isdisjoint(goal.strip("()").split()):
            yield "", f"its goal lacks {goal}"
