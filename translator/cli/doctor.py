"""Say what is installed and whether a small level gets solved, and how to fix each failure.

The exit status is 0 if all that the agent and the core commands need is in order, and else 1.

examples:
  sokoban-pddl doctor
  sokoban-pddl doctor --config mine.yaml
"""

import platform
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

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


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    system = f"{platform.system()} {platform.machine()}"
    print(f"sokoban-pddl {__version__}, Python {platform.python_version()}, {system}")
    has_wheel = sys.platform != "linux" or platform.machine() == "x86_64"

    print("\nPackages")
    wanted = [name for name in _REQUIRED if has_wheel or name != _PLANNER_WHEEL]
    passed = [_check(name, partial(_package, name)) for name in wanted]

    print("\nExtras")
    for extra, package in EXTRAS.items():
        version = installed_version(package)
        cure = f"not installed. To add it: {install_command(extra)}"
        _line("ok" if version else "-", extra, f"{package} {version}" if version else cure)

    print("\nPlanners")
    passed.append(_check("fast path", partial(_fast_path, args.config)))
    passed.append(_check("engines", _engines))
    if has_wheel:
        passed.append(_check("unified-planning", _through_unified_planning))
    passed.append(_check("the agent's preset", partial(_agent, args.config)))
    if sys.platform in ("linux", "win32"):
        _line("ok", "memory limit", "enforced")
    else:
        _line("-", "memory limit", "cannot be enforced on this system; the time limit holds")

    print(
        "\nAll is well." if all(passed) else "\nFix the lines marked FAIL, starting with the first."
    )
    return 0 if all(passed) else 1


def _check(name: str, probe: Callable[[], str]) -> bool:
    try:
        _line("ok", name, probe())
    except ModuleNotFoundError as error:
        _line("FAIL", name, f"cannot be tried until {error.name} is installed")
    except SokobanError as error:
        _line("FAIL", name, str(error))
    else:
        return True
    return False


def _line(mark: str, name: str, text: str) -> None:
    print(f"  {mark:4}  {name:23}  {text}", flush=True)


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


def _through_unified_planning() -> str:
    from ..config.load import load_preset
    from ..config.overrides import with_single_stage

    return _solve_small_level(with_single_stage(load_preset(), None, "fast-downward", "step"))


def _agent(config: str | None) -> str:
    from ..config.load import load_agent_settings

    preset = load_agent_settings(config).preset
    return f"{preset.name} {_solve_small_level(preset)}"


def _solve_small_level(preset: "Preset") -> str:
    from ..solving.preflight import solve_small_level

    return f"solves a small level in {solve_small_level(preset).seconds:.2f} s"
