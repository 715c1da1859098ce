"""The agent's own files. Only what is named here can become public."""

import shutil
from pathlib import Path

from ...config.model import AgentSettings
from ...config.write import write_file
from ...formulations import FORMULATIONS
from ...support import ROOT
from ...support.version import __version__

_PACKAGES = {
    "translator": "errors",
    "translator/analysis": (
        "blocks burdens carrying cells detours floorplan guidance hopeless order packing pairs "
        "pruning"
    ),
    "translator/config": "adjust assemble document domains load model schema",
    "translator/formats": (
        "arrays board competition entry files lines literals lurd margins observation pieces rows "
        "runlength slc snapshots symbols titles xsb"
    ),
    "translator/formulations": (
        "base domain journeys layout outline pack pull push shipped step templated walking"
    ),
    "translator/game": "bitboard level picture rules",
    "translator/planner": (
        "engines errands grounding hints limits locate log outcome pool repeat run search spawn"
    ),
    "translator/planner/worker": (
        "confine fast_path job_object launch protocol serve services translate "
        "translator_patches unified"
    ),
    "translator/solving": (
        "attempt check events keep result solver status strategies tally verdict windows"
    ),
    "translator/submission": "harness policy",
    "translator/support": "disk lisp stopping text twins vendor version",
}
ALLOWED = (
    "agent.py",
    "LICENSE",
    "requirements.txt",
    *(f"pddl/{name}.pddl" for name in FORMULATIONS),
    *(
        f"{package}/{module}.py"
        for package, modules in _PACKAGES.items()
        for module in ["__init__", *modules.split()]
    ),
)

_README = """\
---
license: gpl-3.0
tags: [sokoban, pddl, classical-planning]
---
# A Sokoban agent that plans

`agent.py` turns each board into a PDDL problem against a domain in `pddl/`, has a planner solve
it, and plays the plan. `planner_config.yaml` says how. Made by sokoban-pddl {version}, and free
software under the GNU General Public License, version 3: see `LICENSE`.

{needs}
"""
NEEDS_PACKAGES = "It needs the packages in `requirements.txt`."
NEEDS_NOTHING = """\
On Linux x86-64 it needs no other package: `vendor/` holds Fast Downward and two small libraries.
`vendor/NOTICE.md` has their licences, and what the GPL asks of whoever publishes this folder."""


def write_agent(folder: Path, settings: AgentSettings, needs: str = NEEDS_PACKAGES) -> None:
    for name in ALLOWED:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, folder / name)
    write_configuration(folder, settings, for_this_machine=False)
    readme = _README.format(version=__version__, needs=needs)
    (folder / "README.md").write_text(readme, encoding="utf-8")


def write_configuration(folder: Path, settings: AgentSettings, *, for_this_machine: bool) -> Path:
    """The paths `keep` and `fast_downward` would mean nothing on another machine."""
    preset, file = settings.preset, folder / "planner_config.yaml"
    agent: dict[str, object] = {
        "preset": preset.name,
        "total_time_limit": settings.total_time_limit,
    }
    top_level: dict[str, object] = {"agent": agent}
    if for_this_machine:
        agent["keep"] = settings.keep and str(settings.keep)
        top_level["fast_downward"] = preset.fast_downward and str(preset.fast_downward)
    comment = "Written by `sokoban-pddl bundle`. To change it, make the bundle again."
    write_file(file, preset, comment, **top_level)
    return file
