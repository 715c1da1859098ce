"""Changes a preset for one call, as options and arguments ask, without editing a file."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ..errors import ConfigError
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain
from ..planner.backends import COMMAND, engine_named, with_absolute_paths
from ..planner.backends.fast_path import FAST_PATH
from .domains import DomainChoice, File, load_domain
from .keys import LARGEST_NUMBER
from .model import Preset, Round, Stage


def with_limits(preset: Preset, time_limit: float | None, max_moves: int | None) -> Preset:
    """Return the preset with other limits. None leaves a limit as it is."""
    if time_limit is not None:
        if not 0 < time_limit <= LARGEST_NUMBER:
            raise ConfigError(f"the time limit must be a number of seconds above 0: {time_limit}")
        preset = replace(preset, time_limit=time_limit)
    if max_moves is not None:
        if max_moves < 0:
            raise ConfigError(f"the limit on moves cannot be negative: {max_moves}")
        preset = replace(preset, max_moves=max_moves)
    return preset


def with_single_stage(
    preset: Preset,
    search: str | None,
    engine: str | None,
    domain: DomainChoice | None,
    template: File | None = None,
    example: File | None = None,
    *,
    command: Sequence[str] = (),
    plan_file: str | None = None,
) -> Preset:
    """Replace the preset's stages with one, on the step domain unless another is named.

    Whatever is not given comes from the preset's first stage on that domain, if it has one.
    """
    if (template or example) and not domain:
        raise ConfigError("an example or a template goes with a domain; name the domain too")
    if plan_file is not None and not command:
        raise ConfigError("a plan file goes with a command; give the command too")
    engine = engine or (COMMAND if command else None)
    if search is None and engine is None and domain is None:
        return preset
    if search is not None and not search.strip():
        raise ConfigError("the search string is empty; try astar(blind())")
    chosen, engine = load_domain(domain or "step", template, example), engine or FAST_PATH
    alike = [stage for stage in preset.stages() if _is_version_of(stage.domain, chosen)]
    # A stage that is kept for large levels is a specialist, and may fail on any other.
    alike.sort(key=lambda stage: bool(stage.min_boxes))
    model = next(chain(alike, preset.stages()))
    if search is None and engine_named(engine).needs_search:
        # An edited copy may use features of PDDL that the preset's heuristics refuse.
        usable = (s for s in alike if chosen.info.is_strips or not s.domain.info.is_strips)
        searches = (stage.search for stage in usable if stage.planner.takes_search)
        search = next(filter(None, searches), chosen.hints.default_search)
    if not domain and (alike or model.domain.name not in BUILTIN_DOMAINS):
        chosen = model.domain
    elif alike:
        chosen = chosen.with_guidance(model.domain.guidance)
    words = with_absolute_paths(command, Path)
    stage = Stage(
        "custom", chosen, engine, search, command=words, plan_file=plan_file, pruning=model.pruning
    )
    if alike and any(model in round_.stages for round_ in preset.rounds):
        stage = replace(stage, kind=model.kind)
    return replace(preset, name="custom", description="", rounds=(Round((stage,)),), shorten=())


def _is_version_of(one: Domain, other: Domain) -> bool:
    """Return whether two domains are the same, or are a built-in domain and its copies."""
    return one.name == other.name if one.name in BUILTIN_DOMAINS else one == other
