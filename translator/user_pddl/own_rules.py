"""Makes the user's PDDL the game. Each level is then a task, which is planned as it is written."""

from dataclasses import replace

from ..config.model import Preset, Stage
from ..errors import ConfigError
from ..formats.levels.entry import Entry
from ..formulations.domain import Domain, Text
from ..game.level import Level
from .example.domain import OWN_TARGETS, PAIRED_IN_ORDER, ExampleDomain
from .given_task import GivenTask
from .loading import warn
from .problem_file import task_of


def with_own_rules(preset: Preset) -> Preset:
    """Return the preset for which a plan need only be valid in the user's PDDL."""
    first, *others = {stage.domain.with_guidance(None) for stage in preset.stages()}
    if others and any(domain.files for domain in (first, *others)):
        raise ConfigError(f"own rules are those of one domain, and {preset.name} has several")
    first.prepare(preset.time_limit, preset.memory_limit)
    game = as_game(first)

    def unpruned(stage: Stage) -> Stage:
        return replace(stage, domain=game, pruning=frozenset()) if game.files else stage

    return replace(preset.with_stages_changed(unpruned), own_rules=True)


def as_game(domain: Domain) -> Domain:
    """Return a domain that writes levels with its example's goal, even if that is not Sokoban's."""
    if not isinstance(domain, ExampleDomain):
        return domain
    if domain.game.has_own_targets:
        warn([f"{domain.example.source}: {OWN_TARGETS}. {PAIRED_IN_ORDER}"])
    return domain.game


def task_for(entry: Entry, preset: Preset) -> GivenTask | None:
    """Return the PDDL that is planned as it stands for an entry, unless its level is solved."""
    domain = next(preset.stages()).domain
    is_written = preset.own_rules and domain.files
    return task_of(entry) or (written_task(domain, entry.level()) if is_written else None)


def written_task(domain: Domain, level: Level) -> GivenTask:
    """Return the level as a task. It is not pruned, since deadlocks follow from Sokoban's rules."""
    domain.require_readable(problem := domain.problem(level, frozenset()))
    return GivenTask(domain.text, domain.source, Text(problem, "the level's problem"))
