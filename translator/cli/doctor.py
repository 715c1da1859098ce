"""Say what is installed and whether a small level gets solved, and how to fix each failure.

The exit status is 0 if the required packages are there and every engine works, and else 1.

examples:
  sokoban-pddl doctor
  sokoban-pddl doctor --config mine.yaml
"""

import json
import platform
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..errors import PlannerMissingError, SokobanError
from ..support import ROOT, __version__
from ..support.packages import EXTRAS, install_command, installed_version

if TYPE_CHECKING:
    from ..config.model import Preset

_PLANNER_WHEEL = "up-fast-downward"
_REQUIRED = re.findall(r"(?m)^\w[\w.-]+", (ROOT / "requirements.txt").read_text("utf-8"))


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument(
        "--config", metavar="PRESET|FILE", help="check this in place of the agent's own"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each check")


class _Check(NamedTuple):
    group: str
    name: str
    verdict: Literal["ok", "FAIL", "-"]
    message: str


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    notes = sys.stderr if args.json else sys.stdout
    system = f"{platform.system()} {platform.machine()}"
    print(f"sokoban-pddl {__version__}, Python {platform.python_version()}, {system}", file=notes)
    is_well, group = True, ""
    for check in _checks(args.config):
        heading = f"\n{check.group}\n" if check.group != group else ""
        line = f"{heading}  {check.verdict:4}  {check.name:23}  {check.message}"
        print(json.dumps(check._asdict()) if args.json else line, flush=True)
        is_well, group = is_well and check.verdict != "FAIL", check.group
    advice = "All is well." if is_well else "Fix the lines marked FAIL, starting with the first."
    print(f"\n{advice}", file=notes)
    return 0 if is_well else 1


def _checks(config: str | None) -> Iterator[_Check]:
    has_wheel = sys.platform != "linux" or platform.machine() == "x86_64"
    for name in _REQUIRED:
        if has_wheel or name != _PLANNER_WHEEL:
            yield _tried("Packages", name, partial(_package, name))
    for extra, package in EXTRAS.items():
        if version := installed_version(package):
            yield _Check("Extras", extra, "ok", f"{package} {version}")
        else:
            yield _Check(
                "Extras", extra, "-", f"not installed. To add it: {install_command(extra)}"
            )
    yield _tried("Planners", "fast path", partial(_fast_path, config))
    yield (engines := _tried("Planners", "engines", _engines))
    for name in re.findall(r"[^, ]+", engines.message) if engines.verdict == "ok" else ():
        yield _tried("Planners", name, partial(_engine, name))
    yield _tried("Planners", "the agent's preset", partial(_agent, config))
    if sys.platform in ("linux", "win32"):
        yield _Check("Planners", "memory limit", "ok", "enforced")
    else:
        text = "cannot be enforced on this system; the time limit holds"
        yield _Check("Planners", "memory limit", "-", text)


def _tried(group: str, name: str, probe: Callable[[], str]) -> _Check:
    try:
        return _Check(group, name, "ok", probe())
    except ModuleNotFoundError as error:
        return _Check(group, name, "FAIL", f"cannot be tried until {error.name} is installed")
    except SokobanError as error:
        return _Check(group, name, "FAIL", str(error))


def _package(name: str) -> str:
    if version := installed_version(name):
        return version
    raise PlannerMissingError(f"not installed. Run: pip install {name}")


# Each check has its own imports, since a package that it needs may be the one that is missing.


def _fast_path(config: str | None) -> str:
    from ..config.load import load_agent_settings
    from ..config.overrides import with_single_stage
    from ..planner.installation import search_command

    preset = with_single_stage(load_agent_settings(config).preset, "astar(blind())", None, "step")
    program = search_command(preset.fast_downward)[-1]
    return f"{_solve_small_level(preset)}, by {program}"


def _engines() -> str:
    from ..planner.backends.unified_planning import UnifiedPlanning
    from ..planner.process.pool import POOL

    return ", ".join(POOL.warm_up(UnifiedPlanning.worker_kind))


def _engine(name: str) -> str:
    from ..config.load import load_preset
    from ..config.overrides import with_single_stage

    return _solve_small_level(with_single_stage(load_preset(), None, name, "step"))


def _agent(config: str | None) -> str:
    from ..config.load import load_agent_settings

    preset = load_agent_settings(config).preset
    return f"{preset.name} {_solve_small_level(preset)}"


def _solve_small_level(preset: "Preset") -> str:
    from ..solving.preflight import solve_small_level

    return f"solves a small level in {solve_small_level(preset).seconds:.2f} s"
