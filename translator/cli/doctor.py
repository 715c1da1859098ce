"""Say what is installed and whether a small level gets solved, with the cure for each failure.

The exit status is 0 if all that the agent and the core commands need is in order, and else 1.

examples:
  sokoban-pddl doctor
  sokoban-pddl doctor --config mine.yaml
"""

import platform
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from ..errors import PlannerMissingError, SokobanError
from ..support.extras import EXTRAS, install_command
from ..support.version import __version__, installed_version

_PLANNER_WHEEL = "up-fast-downward"
_CORE = (
    "unified-planning",
    _PLANNER_WHEEL,
    "fast-downward.translate",
    "numpy",
    "gymnasium",
    "PyYAML",
    "voluptuous",
    "tqdm",
    "Jinja2",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--config", metavar="PRESET|FILE", help="check this one for the agent")


def run(args: Namespace) -> int:
    system = f"{platform.system()} {platform.machine()}"
    print(f"sokoban-pddl {__version__}, Python {platform.python_version()}, {system}")
    has_wheel = sys.platform != "linux" or platform.machine() == "x86_64"

    print("\nPackages")
    wanted = [name for name in _CORE if has_wheel or name != _PLANNER_WHEEL]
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

    print("\nAll is well." if all(passed) else "\nMend what is marked FAIL, from the top.")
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


# The probes import for themselves, since what they need may be just what is missing.


def _fast_path(config: str | None) -> str:
    from ..config.adjust import with_one_stage
    from ..config.load import load_agent_settings
    from ..planner.locate import search_command
    from ..solving.check import demonstrate

    preset = with_one_stage(load_agent_settings(config).preset, "astar(blind())", None, "step")
    program = search_command(preset.fast_downward)[-1]
    return f"{demonstrate(preset)}, by {program}"


def _engines() -> str:
    from ..planner.pool import POOL
    from ..planner.worker.protocol import UNIFIED_PLANNING

    return ", ".join(POOL.warm_up(UNIFIED_PLANNING))


def _through_unified_planning() -> str:
    from ..config.adjust import with_one_stage
    from ..config.load import load_preset
    from ..solving.check import demonstrate

    return demonstrate(with_one_stage(load_preset(), None, "fast-downward", "step"))


def _agent(config: str | None) -> str:
    from ..config.load import load_agent_settings
    from ..solving.check import demonstrate

    preset = load_agent_settings(config).preset
    return f"{preset.name} {demonstrate(preset)}"
