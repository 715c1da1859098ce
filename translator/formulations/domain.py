"""The interface of every domain, built-in or a user's own."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..deadlocks.pruning import ALL_RULES, PruningRule
from ..errors import ConfigError, IllegalStepError
from ..game.level import Level
from ..game.pushes import Push
from ..game.rules import Measure, Playthrough, replay
from ..pddl.domain_info import DomainInfo
from ..support.text import count_of
from .decoder import Decoder


class Text(NamedTuple):
    """The content of a file, and what messages call the file."""

    text: str
    source: str


class PlannerHints(NamedTuple):
    """What a planner should know about a domain, and cannot read in its PDDL."""

    default_search: str = "astar(blind())"
    """The search for a user who names the domain and no search."""
    translate_options: tuple[str, ...] = ()
    """The options that Fast Downward's translator needs. A stage's own come after these."""
    takes_patches: bool = True
    """Whether our patches to the translator are sound for the domain."""
    accepts_bound: bool = True
    """Whether no plan costs more than it has moves, so that a limit on moves bounds the cost."""
    goal_counts_boxes: bool = False
    """Whether the heuristic `goalcount` gives the number of boxes that are off target."""


@dataclass(frozen=True)
class Domain(ABC):
    """A PDDL domain, with the way to write its problems and to read its plans."""

    text: str
    source: str = field(compare=False)
    """The file's name, for messages."""

    @abstractmethod
    def problem(
        self,
        level: Level,
        rules: frozenset[PruningRule] = ALL_RULES,
        allowed_pushes: Collection[Push] | None = None,
    ) -> str:
        """Return the PDDL problem, pruned by those of the rules that the domain can express."""

    @abstractmethod
    def decoder(self, level: Level) -> Decoder:
        """Return the means to turn this domain's plans for the level into moves."""

    def play(self, level: Level, plan: Sequence[str]) -> Playthrough:
        """Replay a plan by the rules of the game. Raises `IllegalStepError`."""
        actions, arities = self.decoder(level).action_ids(plan), self.info.arities
        # A decoder reads only the arguments that it needs.
        for number, text in enumerate(plan, 1):
            name, *arguments = text.strip("()").split()
            if len(arguments) > (most := arities.get(name, len(arguments))):
                raise IllegalStepError(
                    number, f"in {text}, {name} takes {count_of(most, 'argument')}"
                )
        return Playthrough(level, replay(level, actions))

    @property
    def info(self) -> DomainInfo:
        """The domain's types, predicates and actions."""
        return DomainInfo.of(self.text)

    @property
    def name(self) -> str:
        """The name of the built-in domain that this is, or is a copy of."""
        return "custom"

    @property
    def hints(self) -> PlannerHints:
        """What a planner should know about the domain."""
        return PlannerHints()

    @property
    def pruning_rules(self) -> frozenset[PruningRule]:
        """The pruning that the domain's predicates can express."""
        return frozenset()

    @property
    def has_one_move_per_action(self) -> bool:
        """Whether every action is one move of the player."""
        return True

    @property
    def cost_unit(self) -> Measure | None:
        """What a plan's cost counts. With None, a search here proves nothing about the level."""
        return None

    @property
    def label(self) -> str:
        """The name of a built-in domain, or the name of a user's file."""
        return self.name

    @property
    def files(self) -> dict[str, Text]:
        """The user's files that make up the domain, each under its key in a configuration."""
        return {}

    @property
    def guidance(self) -> dict[str, Any] | None:
        """The stage's `guidance`, in a domain that takes any."""
        return None

    def with_guidance(self, guidance: Mapping[str, Any] | None) -> "Domain":
        """Return the domain with other guidance, or with none."""
        if guidance is not None:
            raise ConfigError(f"guidance is for the pack domain, not for {self.name}")
        return self

    def prepare(self, seconds: float, memory_mb: int | None) -> None:  # noqa: B027
        """Do, within these limits, whatever must be done once before any problem is written."""

    def require_readable(self, problem: str) -> None:  # noqa: B027 - our own PDDL needs no check
        """Raise `PddlError`, with the file and the line, if the translator refuses the PDDL."""

    def validated_cost(self, problem: str, plan: Sequence[str]) -> float | None:  # noqa: ARG002
        """Return a plan's cost by the PDDL. Raises `InvalidSolutionError` if the plan is invalid.

        A built-in domain returns None, since the rules of the game judge its plans.
        """
        return None
