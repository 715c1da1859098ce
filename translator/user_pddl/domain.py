"""The base of every domain that a user wrote or edited."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import FileError, PddlError
from ..formulations.decoder import Decoder
from ..formulations.domain import Domain, PlannerHints, Text
from ..game.level import Level
from ..pddl.domain_info import DomainInfo
from ..planner import translator_calls
from .interpreter import Task
from .lints import likely_mistakes
from .plan_validation import validated_cost
from .problem_info import ProblemInfo
from .simulation import PlayerAtoms, Simulation
from .slips import domain_slips, undeclared_argument_types
from .translator_errors import line_of, offending_token, translator_cause


@dataclass(frozen=True)
class UserDomain(Domain):
    """A domain that need not be Sokoban, so that no proof about it holds for the level."""

    @property
    def hints(self) -> PlannerHints:
        """The stock translator, and a bound only if a plan's cost is its number of moves."""
        counts_moves = self.has_one_move_per_action and not self.info.has_costs
        return PlannerHints(takes_patches=False, accepts_bound=counts_moves)

    @property
    def label(self) -> str:
        """The name of the user's file."""
        return Path(self.source).name

    @property
    def files(self) -> dict[str, Text]:
        """The domain's own file."""
        return {"domain": Text(self.text, self.source)}

    @property
    def warnings(self) -> list[str]:
        """What some planners refuse in the user's files, or is likely a mistake, with its line."""
        info = self.info
        found = *info.warnings, *undeclared_argument_types(info), *likely_mistakes(info)
        return [f"{self.source}, {warning}" for warning in found]

    def decoder(self, level: Level) -> Decoder:
        """Return a decoder that tells each move from the state that the action leads to."""
        return self.simulation(level)

    def simulation(self, level: Level) -> Simulation:
        """Return the means to apply this domain's actions to the level's unpruned problem."""
        task = Task(self.info, ProblemInfo.of(self.problem(level, frozenset())))
        return Simulation(level, task, self.player_atoms(level))

    def player_atoms(self, level: Level) -> PlayerAtoms | None:  # noqa: ARG002
        """Return how the level's problem says where the player is, if that is known."""
        return None

    def validated_cost(self, problem: str, plan: Sequence[str]) -> float:
        """Apply the plan in the PDDL, and return its cost. Raises `InvalidSolutionError`."""
        return validated_cost(Task(self.info, ProblemInfo.of(problem)), plan)

    def require_readable(self, problem: str | None) -> None:
        """Have the translator parse the domain, and any problem. Raises `PddlError`."""
        try:
            translator_calls.parse(self.info.standard_text, problem)
        except PddlError as error:
            complaint, cause = str(error), translator_cause(str(error))
            if problem is None or complaint.startswith("Parsing domain"):
                line = line_of(self.info, complaint)
                raise PddlError(f"{self.source}, line {line}: {cause}") from None
            raise self.problem_error(cause, offending_token(complaint), problem) from None

    def problem_error(self, cause: str, token: str | None, problem: str) -> PddlError:  # noqa: ARG002
        """Return the error for a problem that the translator refuses because of this token."""
        return PddlError(f"{self.source} does not fit the problem that is written for it: {cause}")


def parsed(text: str, source: str) -> DomainInfo:
    """Parse a user's domain. Raises `PddlError` with the file and the line."""
    try:
        return DomainInfo.of(text)
    except FileError as error:
        raise PddlError(f"{source}, {error}") from None


def read_domain_info(text: str, source: str) -> DomainInfo:
    """Parse a domain for which we write problems. Raises `PddlError` for any slip in it."""
    info = parsed(text, source)
    if slip := next(domain_slips(info), None):
        raise PddlError(f"{source}, {slip}")
    return info


def read_problem_info(text: str, source: str) -> ProblemInfo:
    """Parse a user's problem. Raises `PddlError` with the file and the line."""
    try:
        return ProblemInfo.of(text)
    except FileError as error:
        raise PddlError(f"{source}, {error}") from None
