"""Changes to a preset for one call, without editing a file."""

from dataclasses import replace

from ..errors import ConfigError
from ..formulations.domain import Domain
from ..planner.engines import engine_named
from . import schema
from .domains import DomainChoice, File, load_domain
from .model import Preset, Round, Stage


def with_limits(preset: Preset, time_limit: float | None, max_moves: int | None) -> Preset:
    """None leaves a limit as it is."""
    if time_limit is not None:
        if not 0 < time_limit <= schema.LARGEST:
            raise ConfigError(f"the time limit must be a number of seconds above 0: {time_limit}")
        preset = replace(preset, time_limit=time_limit)
    if max_moves is not None:
        if max_moves < 0:
            raise ConfigError(f"the limit on moves cannot be negative: {max_moves}")
        preset = replace(preset, max_moves=max_moves)
    return preset


def with_one_stage(
    preset: Preset,
    search: str | None,
    engine: str | None,
    named: DomainChoice | None,
    template: File | None = None,
) -> Preset:
    """One stage in place of the preset's, on the step domain unless another is named."""
    if template and not named:
        raise ConfigError("a problem template goes with a domain; name that too")
    if search is None and engine is None and named is None:
        return preset
    if search is not None and not search.strip():
        raise ConfigError("the search string is empty; try astar(blind())")
    domain = load_domain(named, template) if named else Domain.shipped("step")
    first = next(preset.stages())
    alike = [stage for stage in preset.stages() if stage.domain.formulation is domain.formulation]
    model = alike[0] if alike else first
    if search is None and engine_named(engine).needs_search:
        # A copy may have features that the preset's heuristics refuse.
        suited = [s for s in alike if s.domain.outline.is_strips <= domain.outline.is_strips]
        reusable = (stage.engine.search for stage in suited if stage.engine.takes_search)
        search = next(filter(None, reusable), domain.formulation.usual_search)
    if not named and (alike or model.domain.template):
        domain = model.domain
    stage = Stage("custom", domain, engine_named(engine, search), model.pruning)
    stage = replace(stage, guidance=model.guidance) if alike else stage
    return replace(preset, name="custom", description="", rounds=(Round((stage,)),), shorten=())
