"""Builds a bundle, checks that it wins some levels, and only then puts it in place."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from ...config.model import AgentSettings
from ...errors import ConfigError, PlannerMissingError
from ...formats import observation
from ...game.generator import generate
from ...game.level import COURSE_SHAPE
from ...game.rules import start
from ...planner.installation import can_run_bundled_program, package_folder
from ...solving.preflight import check_preset
from ...support.vendor import JINJA_PACKAGES, VENDOR_FOLDER
from . import contents, destination, vendoring

_TRIAL_BOARDS = ((5, 1), (5, 2), (6, 1), (6, 2))
_TRIAL_SECONDS = 600
_IMPORTED = (
    "yaml",
    "voluptuous",
    "fast_downward",
    "up_fast_downward",
    "unified_planning",
    *JINJA_PACKAGES,
)


class Bundle(NamedTuple):
    """The size of a finished bundle, and what its check showed."""

    files: int
    megabytes: float
    levels_won: int
    ran_alone: bool
    """Whether it won those levels without any installed package."""
    needs: list[str]
    """The packages that the server must have. A self-contained bundle needs none."""


def build(out: Path, settings: AgentSettings, *, self_contained: bool | None = None) -> Bundle:
    """Write a checked bundle to `out`. By default it has the planner too, if that can go in."""
    destination.require_replaceable(out)
    for stage in settings.preset.stages():
        if stage.command:
            raise ConfigError(f"a bundle cannot carry the program {stage.command[0]}")
    engines = {s.engine for s in settings.preset.stages() if not s.planner.fits_in_a_bundle}
    if self_contained and engines:
        raise ConfigError(
            "a self-contained bundle holds only the fast-path engine, but the preset "
            f"{settings.preset.name} uses {', '.join(sorted(engines))}"
        )
    self_contained = not engines if self_contained is None else self_contained
    needs = [] if self_contained else contents.packages_for(settings.preset)
    check_preset(settings.preset)
    with tempfile.TemporaryDirectory(prefix="sokoban-pddl-") as scratch:
        folder = Path(scratch, "server", "agent")
        contents.write_agent(folder, settings, needs)
        if self_contained:
            has_template = contents.has_template(settings.preset)
            vendoring.add_dependencies(folder / VENDOR_FOLDER.name, with_jinja=has_template)
        destination.write_marker(folder)
        alone = self_contained and can_run_bundled_program()
        config = None
        if not alone and settings.preset.fast_downward:
            config = str(
                contents.write_configuration(Path(scratch), settings, for_this_machine=True)
            )
        _try_out(folder, config, alone=alone)
        destination.replace(out, folder)
        sizes = [file.stat().st_size for file in folder.rglob("*") if file.is_file()]
    return Bundle(len(sizes), sum(sizes) / 1e6, len(_TRIAL_BOARDS), alone, needs)


def _try_out(folder: Path, config: str | None, *, alone: bool) -> None:
    """Play a few levels with the bundle in an isolated interpreter, as the server would."""
    installed = [] if alone else filter(None, map(package_folder, _IMPORTED))
    levels = [generate(Random(0), (side, side), boxes) for side, boxes in _TRIAL_BOARDS]
    request = {
        "paths": [str(folder.parent), *(str(package.parent) for package in installed)],
        "config": config,
        "observations": [observation.write(level, start(level), COURSE_SHAPE) for level in levels],
    }
    command = [sys.executable, "-I", "-S", "-B", str(Path(__file__).with_name("trial.py"))]
    try:
        trial = subprocess.run(
            command,
            input=json.dumps(request),
            capture_output=True,
            text=True,
            errors="replace",
            cwd=folder.parent,
            timeout=_TRIAL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise PlannerMissingError("the bundle failed its check: the agent hangs") from None
    if trial.stdout.split()[-1:] != [str(len(levels))]:
        cause = "".join(trial.stderr.strip().splitlines()[-1:])
        raise PlannerMissingError(f"the bundle failed its check, and was not written: {cause}")
