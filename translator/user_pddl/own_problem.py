"""Takes a user's own PDDL problem as a level, and answers it in the author's own names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..config.domains import load_domain
from ..errors import FileError, PddlError
from ..formats.levels import ipc
from ..formats.levels.entry import Entry
from ..formats.levels.files import read_bytes, read_levels
from ..formats.solutions import lurd
from ..formulations import BUILTIN_DOMAINS
from ..formulations.ipc import IpcDomain
from ..game.level import Level
from ..game.rules import Move
from ..pddl.domain_info import DomainInfo
from ..planner.reproduce import plan_file
from ..solving.result import Result
from ..support.disk import read_small_file
from ..support.text import decode
from .domain import read_domain_info
from .edited_copy import original_of
from .example.learn import ExampleDomain
from .plan_validation import validate_plan
from .problem_info import Atom, ProblemInfo


@dataclass(frozen=True)
class OwnProblem:
    """A user's problem, with the domain that has learned from it."""

    domain: ExampleDomain

    @property
    def level(self) -> Level:
        """The level that the problem describes."""
        return self.domain.level

    def plan(self, moves: Sequence[Move]) -> str:
        """Return the moves as a plan file for the problem."""
        if (actions := self.domain.decoder(self.level).plan_for(moves)) is None:
            raise PddlError(f"{self.domain.source} has no action for some move of the solution")
        return self.plan_file(actions)

    def plan_file(self, actions: Sequence[str]) -> str:
        """Return the actions as a plan file, with their cost in the problem."""
        cost = validate_plan(self.domain.simulation(self.level).task, actions).cost
        return plan_file(list(actions), round(cost))


def is_own_problem(file: str, domain: str, *, has_encoding: bool) -> bool:
    """Return whether a file is a PDDL problem to be read with the help of a user's domain.

    A competition's problem, or one of our exports, is read by itself if the domain can do without
    it: that is, if the domain is a copy of another of ours, or `has_encoding` from elsewhere.
    """
    if domain in BUILTIN_DOMAINS or not (Path(file).is_file() and Path(domain).is_file()):
        return False
    if Path(file).suffix.lower() != ".pddl" and not ipc.is_pddl(read_bytes(file).decode("latin-1")):
        return False
    info = read_domain_info(read_small_file(Path(domain)), domain)
    original = original_of(info)
    if not has_encoding and isinstance(original, IpcDomain | None):
        return True
    try:
        read_levels(file)
    except FileError:
        return True
    if has_encoding or not original or not ipc.is_pddl(text := decode(read_bytes(file))):
        return False
    # A domain may share its first predicates with ours, and yet need facts that we never write.
    facts = ProblemInfo.of(text).facts
    return _declares(info, facts) and not _declares(original.info, facts)


def _declares(domain: DomainInfo, facts: Iterable[Atom]) -> bool:
    return all(
        name in domain.predicates and len(domain.argument_types(name)) == len(arguments)
        for name, *arguments in facts
    )


def read_own_problem(file: str, domain: str) -> list[Entry]:
    """Return the problem as a collection of one level. Raises `PddlError`."""
    learned = load_domain(domain, example=file)
    assert isinstance(learned, ExampleDomain)
    problem = OwnProblem(learned)
    return [Entry(file, 1, learned.problem_info.name, lambda: problem.level, None, problem)]


def plan_for_source(entry: Entry, result: Result) -> str | None:
    """Return a plan file for the PDDL problem that the entry was read from, if there is one."""
    problem, origin = entry.source_problem, result.origin
    if not problem or result.solution is None:
        return None
    if (
        isinstance(problem, OwnProblem)
        and origin
        and origin.plan
        and origin.domain is problem.domain
    ):
        return problem.plan_file(origin.plan)  # it may have actions that are no move
    return problem.plan(list(lurd.play(problem.level, result.solution)))
