"""A configuration once it has been read and checked."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ..analysis.guidance import Guidance
from ..analysis.pruning import Rule
from ..errors import ConfigError
from ..formulations.domain import Domain
from ..formulations.walking import pushes_of
from ..game.level import Level
from ..game.rules import Action, replay
from ..planner.engines import Engine
from ..planner.search import Guarantees

ALL_RULES = frozenset(Rule)


@dataclass(frozen=True)
class Stage:
    """One engine on one domain."""

    name: str
    domain: Domain
    engine: Engine
    pruning: frozenset[Rule] = ALL_RULES
    known_pushes_only: bool = False
    """Allow only the pushes of the best plan so far. This may lose solutions."""
    share: float | None = 1.0
    max_seconds: float | None = None
    guidance: Guidance | None = None
    window: int | None = None
    """Plan again between states of the best plan so far that are this many pushes apart."""
    min_boxes: int | None = None
    max_boxes: int | None = None

    def __post_init__(self) -> None:
        formulation = self.domain.formulation
        self.engine.check(formulation.name, derived=self.domain.outline.has_derived_predicates)
        if self.guidance and not formulation.takes_guidance:
            raise ConfigError(f"guidance is for the pack domain, not for {formulation.name}")

    def suits(self, level: Level) -> bool:
        boxes = len(level.boxes)
        return (self.min_boxes or boxes) <= boxes <= (self.max_boxes or boxes)

    def problem(self, level: Level, best: list[Action] | None = None) -> str:
        known = None
        if self.known_pushes_only and best:
            known = {push for push, _ in pushes_of(list(replay(level, best)))}
        return self.domain.problem(level, self.pruning, known, self.guidance)

    @property
    def request(self) -> str:
        """What it asks of its engine, in words."""
        search = self.engine.search
        what = repr(" ".join(search.split())) if search else "the task"
        return f"{what} on the {self.domain.formulation.name} domain"

    @property
    def is_sound(self) -> bool:
        """Whether what the planner proves about its problem holds for the level."""
        is_partial = self.known_pushes_only or self.window or not self.domain.formulation.counts
        return not is_partial and not self.domain.is_edited

    @property
    def guarantees(self) -> Guarantees:
        derived = self.domain.outline.has_derived_predicates
        return self.engine.guarantees(derived=derived) if self.is_sound else Guarantees()

    @property
    def proves_fewest(self) -> Literal["moves", "pushes"] | None:
        return self.domain.formulation.counts if self.guarantees.cheapest else None


@dataclass(frozen=True)
class Round:
    """Stages that race on the cores there are. Most rounds have just one."""

    stages: tuple[Stage, ...]
    share: float | None = 1.0
    max_seconds: float | None = None


@dataclass(frozen=True)
class Preset:
    name: str
    rounds: tuple[Round, ...]
    """Tried in turn until one finds a plan, or proves that there is none."""
    shorten: tuple[Round, ...] = ()
    """Then these look for a shorter solution, in the time that is left."""
    description: str = ""
    time_limit: float = 60.0
    memory_limit: int | None = 2000
    max_moves: int | None = None
    shorten_for: Literal["moves", "pushes"] = "moves"
    fast_downward: Path | None = None
    """The machine's own build, which is no part of how the preset plans."""

    def stages(self) -> Iterator[Stage]:
        for round_ in self.rounds + self.shorten:
            yield from round_.stages

    @property
    def promise(self) -> Literal["moves", "pushes"] | None:
        """What every plan of this preset is proved to have the fewest of."""
        proofs = {stage.proves_fewest for stage in self.stages()}
        return proofs.pop() if len(proofs) == 1 else None

    def with_pruning(self, allowed: frozenset[Rule]) -> "Preset":
        def limited(rounds: tuple[Round, ...]) -> tuple[Round, ...]:
            return tuple(
                replace(r, stages=tuple(replace(s, pruning=s.pruning & allowed) for s in r.stages))
                for r in rounds
            )

        return replace(self, rounds=limited(self.rounds), shorten=limited(self.shorten))


@dataclass(frozen=True)
class AgentSettings:
    preset: Preset
    total_time_limit: float | None = None
    keep: Path | None = None


@dataclass(frozen=True)
class Configuration:
    presets: dict[str, Preset]
    default: Preset | None
    """None in a user's file that has several presets and does not say which to use."""
    agent_preset: Preset | None
    total_time_limit: float | None
    keep: Path | None
    fast_downward: Path | None
