"""The interface of every domain, built-in or a user's own."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, ClassVar

from ..deadlocks.pruning import ALL_RULES, PruningRule
from ..errors import FileError, PddlError
from ..game.level import Cell, Level
from ..game.pushes import Push
from ..game.rules import Action, Measure, Move
from ..pddl.domain_info import DomainInfo, offending_token, translator_cause
from ..pddl.problem_info import Atom, ProblemInfo, atom_text
from ..pddl.slips import domain_slips, undeclared_argument_types
from ..pddl.task import Task
from .plan_actions import cells_in
from .simulation import PlayerAtoms, Simulation


@dataclass(frozen=True)
class Domain(ABC):
    """A PDDL domain, with the way to write its problems and to read its plans."""

    text: str
    source: str = field(compare=False)
    """The file's name, for messages."""

    name = "custom"
    default_search = "astar(blind())"
    """The search for a user who names the domain and no search."""
    translate_options = tuple[str, ...]()
    """The options that Fast Downward's translator needs. A stage's own come after these."""
    takes_patches = True
    """Whether the patches to the translator are sound for the domain, as it is shipped."""
    cost_unit: ClassVar[Measure | None] = None
    """What the cost of a plan counts. With None, a search in this domain proves nothing."""
    pruning_rules: ClassVar[frozenset[PruningRule]] = frozenset()
    """The pruning that the domain's predicates can express."""
    option_types: ClassVar[Mapping[str, type]] = {}
    """The domain's own keys of a stage. Each is a field, and its value is a dataclass."""

    @abstractmethod
    def problem(
        self,
        level: Level,
        rules: frozenset[PruningRule] = ALL_RULES,
        allowed_pushes: Collection[Push] | None = None,
    ) -> str:
        """Return the PDDL problem, pruned by those of the rules that the domain can express."""

    def action_ids(self, level: Level, plan: Sequence[str]) -> list[Action]:
        """Return the moves that a plan stands for. Raises `IllegalStepError`."""
        return [move for move in self.simulation(level).action_ids(plan) if move]

    def moves_by_action(self, level: Level, plan: Sequence[str]) -> list[range]:
        """Return, for each action of a plan, the indexes of the moves that it stands for."""
        ends = accumulate(map(bool, self.simulation(level).action_ids(plan)), initial=0)
        return [range(*pair) for pair in pairwise(ends)]

    def plan_for(self, level: Level, moves: Sequence[Move]) -> list[str] | None:
        """Return the moves as a plan for the unpruned problem, if they determine one."""
        return self.simulation(level).plan_for(moves) if self.has_one_move_per_action else None

    def player_atoms(self, level: Level) -> PlayerAtoms | None:  # noqa: ARG002
        """Return how the level's problem says where the player is, if that is known."""
        return None

    def cells_named(self, level: Level, atoms: Iterable[Atom]) -> list[Cell]:  # noqa: ARG002
        """Return the cells that some atoms of the level's problem name."""
        return sorted({cell for atom in atoms for cell in cells_in(atom_text(atom))})

    def simulation(self, level: Level) -> Simulation:
        """Return the means to apply this domain's actions to the level's unpruned problem."""
        task = Task(self.info, ProblemInfo.of(self.problem(level, frozenset())))
        return Simulation(level, task, self.player_atoms(level))

    def is_backwards(self, plan: Sequence[str]) -> bool:  # noqa: ARG002
        """Return whether the plan leads from the won level to its start."""
        return False

    def boxes_left(self, goal_count: int) -> int | None:  # noqa: ARG002
        """Return the boxes off target at a value of `goalcount`, if that value tells them."""
        return None

    @property
    def info(self) -> DomainInfo:
        """The domain's types, predicates and actions."""
        return DomainInfo.of(self.text)

    @property
    def is_custom(self) -> bool:
        """Whether a user wrote or edited it. No proof about it then need hold for Sokoban."""
        return True

    @property
    def has_one_move_per_action(self) -> bool:
        """Whether every action is one move of the player."""
        return True

    @property
    def accepts_bound(self) -> bool:
        """Whether no plan costs more than it has moves, so a limit on moves bounds the cost."""
        return not self.is_custom or (self.has_one_move_per_action and not self.info.has_costs)

    @property
    def warnings(self) -> list[str]:
        """What the user's files have that some planners refuse, each with its file and line."""
        found = (*self.info.warnings, *undeclared_argument_types(self.info))
        return [f"{self.source}, {warning}" for warning in found]

    @property
    def label(self) -> str:
        """The name of a built-in domain, or the name of a user's file."""
        return Path(self.source).name if self.is_custom else self.name

    @property
    def options(self) -> dict[str, Any]:
        """The values that a stage has set, of the keys in `option_types`."""
        return {key: getattr(self, key) for key in self.option_types if getattr(self, key)}

    def with_options(self, options: Mapping[str, Any]) -> "Domain":
        """Return the domain with other values for some of the keys in `option_types`."""
        return replace(self, **options)

    def translator_error(self, complaint: str, problem: str) -> PddlError:
        """Turn the translator's complaint into an error that names the file and the line."""
        cause = translator_cause(complaint)
        if complaint.startswith("Parsing domain"):
            return PddlError(f"{self.source}, line {self.info.line_of(complaint)}: {cause}")
        return self._problem_error(cause, offending_token(complaint), problem)

    def _problem_error(self, cause: str, token: str | None, problem: str) -> PddlError:  # noqa: ARG002
        return PddlError(f"{self.source} does not fit the problem that is written for it: {cause}")


def read_domain_info(text: str, source: str) -> DomainInfo:
    """Parse a user's domain. Raises `PddlError` with the file, the line and the likely cure."""
    try:
        info = DomainInfo.of(text)
    except FileError as error:
        raise PddlError(f"{source}, {error}") from None
    for slip in domain_slips(info):
        raise PddlError(f"{source}, {slip}")
    return info
