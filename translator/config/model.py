"""Stages, rounds and presets. A field made by `key` is that key's only declaration."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from ..deadlocks.pruning import ALL_RULES, PruningRule
from ..errors import ConfigError
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain
from ..game.rules import Measure
from ..planner.backends import COMMAND, engine_named
from ..planner.backends.fast_path import FAST_PATH
from ..planner.engine import Engine
from ..planner.search_strings import SearchProperties, with_option, with_seed
from ..support.text import suggest
from . import keys
from . import voluptuous as v
from .keys import key
from .stage_kind import StageKind, plain_kind


def _check_pruning(value: Any) -> Any:
    def check_rule(name: Any) -> Any:
        if name not in (known := [rule.value for rule in PruningRule]):
            raise v.Invalid(f"unknown rule {name!r}; {suggest(name, known)}")
        return name

    return value if isinstance(value, bool) else v.Schema(keys.list_of(check_rule))(value)


_PLAIN = v.Any(None, str, int, float)
_PARAM = keys.must_be("a plain value or a list", v.Any(_PLAIN, [_PLAIN]))
_BOX_COUNT = keys.whole("a whole number above 0", 1, or_null=True)
_SHARE = keys.positive("a number above 0", or_null=True)


@dataclass(frozen=True)
class Stage:
    """One engine on one domain. docs/configuration.md explains each key."""

    name: str = key("", keys.NAME, is_always_written=True)
    domain: Domain = BUILTIN_DOMAINS["step"]  # its keys are declared in domains.py
    engine: str = key(
        FAST_PATH, keys.text("the name of an engine"), is_inherited=True, is_always_written=True
    )
    search: str | None = key(
        None, keys.text("a search string, such as astar(blind())", or_null=True), is_inherited=True
    )
    translate_options: tuple[str, ...] = key(
        (),
        keys.list_of(keys.text("one option, in quotes")),
        read=tuple,
        write=list,
        is_inherited=True,
    )
    params: dict[str, Any] = key({}, v.All(keys.MAPPING, {str: _PARAM}), is_inherited=True)
    command: tuple[str, ...] = key(
        (),
        keys.list_of(keys.text("one word of the command, in quotes"), 1),
        read=tuple,
        write=list,
        is_inherited=True,
    )
    plan_file: str | None = key(
        None, keys.text("the name of a file", or_null=True), is_inherited=True
    )
    pruning: frozenset[PruningRule] = key(
        ALL_RULES,
        _check_pruning,
        read=lambda names: ALL_RULES if names is True else frozenset(map(PruningRule, names or ())),
        write=lambda rules: sorted(rule.value for rule in rules),
        is_inherited=True,
    )
    share: float | None = key(1.0, _SHARE)
    max_seconds: float | None = key(None, keys.SECONDS_OR_NULL)
    search_seconds: float | None = key(None, keys.SECONDS_OR_NULL)
    min_boxes: int | None = key(None, _BOX_COUNT)
    max_boxes: int | None = key(None, _BOX_COUNT)
    known_pushes_only: bool = key(False, keys.SWITCH, is_for_shortening=True)
    kind: StageKind = field(default_factory=plain_kind)  # its keys are declared in schema.py
    restarts: int = 0
    """How often a race has restarted the stage. That is the seed of its random choices."""

    def __post_init__(self) -> None:
        if (self.command or self.plan_file) and self.engine != COMMAND:
            raise ConfigError(f"a command is for the engine {COMMAND}, not for {self.engine}")
        if self.search_seconds and not self.search:
            raise ConfigError("search_seconds is for a stage with a search string")
        self.kind.check(self.domain)
        has_axioms = self.domain.info.has_derived_predicates
        self.planner.check_settings(self.domain.name, has_axioms=has_axioms)
        if not self.planner.takes_pddl and (self.kind.settings() or self.known_pushes_only):
            name = next(iter(self.kind.settings()), "known_pushes_only")
            raise ConfigError(f"a command with {{level}} gets the whole level, and takes no {name}")

    def __str__(self) -> str:
        search = repr(" ".join(self.search.split())) if self.search else "its own search"
        return f"{search} on the {self.domain.name} domain"

    @cached_property
    def planner(self) -> Engine:
        """The engine, with this stage's settings."""
        names = ("translate_options", "params", "command", "plan_file")
        settings = {name: getattr(self, name) for name in names}
        search = self.search
        if search and self.search_seconds:
            search = with_option(search, "max_time", self.search_seconds)
        if search and self.restarts:
            search = with_seed(search, self.restarts)
        return engine_named(self.engine, search, **settings)

    def restarted(self) -> "Stage":
        """Return the stage with twice the time, and with other random choices."""
        return replace(
            self,
            max_seconds=self.max_seconds and 2 * self.max_seconds,
            search_seconds=self.search_seconds and 2 * self.search_seconds,
            restarts=self.restarts + 1,
        )

    def uncapped(self) -> "Stage":
        """Return the stage with no cap of its own on its time."""
        return replace(self, max_seconds=None, search_seconds=None)

    def applies_to(self, boxes: int) -> bool:
        """Return whether a number of boxes is within the stage's range."""
        return (self.min_boxes or boxes) <= boxes <= (self.max_boxes or boxes)

    @property
    def preserves_solutions(self) -> bool:
        """Whether the stage's problem has an optimal solution of the level, if there is one."""
        is_whole = self.kind.preserves_solutions and not self.known_pushes_only
        return is_whole and self.domain.cost_unit is not None

    @property
    def planner_properties(self) -> SearchProperties:
        """Whether the planner is complete, and whether it is optimal, for the stage's problem."""
        return self.planner.search_properties(has_axioms=self.domain.info.has_derived_predicates)

    @property
    def search_properties(self) -> SearchProperties:
        """Whether the stage is complete, and whether it is optimal, for the level itself."""
        return self.planner_properties if self.preserves_solutions else SearchProperties()

    @property
    def proves_fewest(self) -> Measure | None:
        """What the stage's plans are proved to have the fewest of, if anything."""
        return self.domain.cost_unit if self.search_properties.optimal else None


@dataclass(frozen=True)
class Round:
    """One entry of a portfolio: a single stage, or a `race` of stages that run in parallel."""

    stages: tuple[Stage, ...]
    share: float | None = key(1.0, _SHARE)
    max_seconds: float | None = key(None, keys.SECONDS_OR_NULL)
    restart: bool = key(False, keys.SWITCH)
    """Whether a stage that used up its own seconds joins the queue again, with twice as many."""


@dataclass(frozen=True)
class Preset:
    """A named portfolio, with its limits."""

    name: str
    rounds: tuple[Round, ...]
    """The key `stages`. They are tried in turn until one finds a plan, or proves there is none."""
    shorten: tuple[Round, ...] = ()
    """These then look for a shorter solution, in the time that is left."""
    description: str = key("", keys.must_be("text", str))
    time_limit: float = key(
        60.0, keys.positive("a number of seconds above 0"), is_always_written=True
    )
    memory_limit: int | None = key(
        2000, keys.whole("whole megabytes, 32 or more", 32, or_null=True), is_always_written=True
    )
    max_moves: int | None = key(
        None, keys.whole("a whole number of moves", 0, or_null=True), is_always_written=True
    )
    shorten_for: Measure = key("moves", keys.must_be("moves or pushes", v.In(get_args(Measure))))
    patience: float | None = key(None, keys.SECONDS_OR_NULL)
    """Shortening ends after this many seconds in which the solution got under 1% shorter."""
    fast_downward: Path | None = None
    """The machine's own build, which is no part of how the preset plans."""
    own_rules: bool = False
    """Whether a user's PDDL is the game. A call asks for that, and no configuration can."""

    def stages(self) -> Iterator[Stage]:
        """Yield every stage, those for shortening last."""
        for round_ in self.rounds + self.shorten:
            yield from round_.stages

    @property
    def is_anytime(self) -> bool:
        """Whether any stage's planner goes on to look for better plans after its first."""
        return any(stage.planner.is_anytime for stage in self.stages())

    @property
    def promise(self) -> Measure | None:
        """What every plan of this preset is proved to have the fewest of, if anything."""
        proofs = {stage.proves_fewest for stage in self.stages()}
        return proofs.pop() if len(proofs) == 1 else None

    def with_stages_changed(self, change: Callable[[Stage], Stage]) -> "Preset":
        """Return the preset with a function applied to each of its stages."""

        def changed(rounds: tuple[Round, ...]) -> tuple[Round, ...]:
            return tuple(replace(each, stages=tuple(map(change, each.stages))) for each in rounds)

        return replace(self, rounds=changed(self.rounds), shorten=changed(self.shorten))

    def with_pruning(self, allowed: frozenset[PruningRule]) -> "Preset":
        """Return the preset without the pruning rules that are not allowed."""
        return self.with_stages_changed(lambda s: replace(s, pruning=s.pruning & allowed))


@dataclass(frozen=True)
class AgentSettings:
    """The agent's preset, and the other keys under `agent`."""

    preset: Preset
    total_time_limit: float | None = None
    keep: Path | None = None


@dataclass(frozen=True)
class Configuration:
    """All the presets of planner_config.yaml and of a user's file, and the other top-level keys."""

    presets: Mapping[str, Preset]
    default: str | None
    """A preset's name, or None if a user's file has several and does not say which to use."""
    agent_preset: str | None
    total_time_limit: float | None
    keep: Path | None
    fast_downward: Path | None
