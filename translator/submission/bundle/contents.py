"""Chooses and writes the agent's own files. Only what the agent imports can become public."""

import ast
import inspect
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...config.domains import USER_DOMAINS
from ...config.dump import write_file
from ...config.model import AgentSettings, Preset, Stage
from ...formulations import BUILTIN_DOMAINS
from ...planner.process.spawn import WORKER_FOLDER
from ...solving.portfolio import SHORTENING
from ...support import ROOT, __version__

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
_NEEDS_NOTHING = """\
On Linux x86-64 it needs no other package: `vendor/` holds Fast Downward and two small libraries.
`vendor/NOTICE.md` has their licences, and what the GPL asks of whoever publishes this folder."""


def write_agent(folder: Path, settings: AgentSettings, needs: Sequence[str] = ()) -> None:
    """Copy the agent into a folder, with its configuration and a README that says what it needs."""
    for name in (Path("LICENSE"), Path("requirements.txt"), *files_for(settings.preset)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, folder / name)
    write_configuration(folder, settings, for_this_machine=False)
    with (folder / "requirements.txt").open("r+", encoding="utf-8") as requirements:
        listed = requirements.read()
        requirements.writelines(f"{name}\n" for name in needs if name not in listed)
    needed = what_the_server_needs(needs) if needs else _NEEDS_NOTHING
    readme = _README.format(version=__version__, needs=needed)
    (folder / "README.md").write_text(readme, encoding="utf-8")


def packages_for(preset: Preset) -> list[str]:
    """Return the packages that the agent needs for this preset, if it brings none along."""
    planners = (name for stage in preset.stages() for name in stage.planner.packages)
    parser = ["fast-downward.translate"] if any(s.domain.files for s in preset.stages()) else []
    templates = ["Jinja2"] if has_template(preset) else []
    return list(dict.fromkeys([*planners, *parser, *templates, "PyYAML", "voluptuous"]))


def has_template(preset: Preset) -> bool:
    """Return whether a stage's problems are written by a template, which may have been learned."""
    return any(len(stage.domain.files) > 1 for stage in preset.stages())


def what_the_server_needs(packages: Sequence[str]) -> str:
    """Return a sentence that names these packages, and any program that they need."""
    java = ", and Java" if "up-enhsp" in packages else ""
    return f"The server must have {', '.join(packages)}{java}. `requirements.txt` has the versions."


def write_configuration(folder: Path, settings: AgentSettings, *, for_this_machine: bool) -> Path:
    """Write the agent's settings. Local paths go in only if it is `for_this_machine`."""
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


def files_for(preset: Preset) -> set[Path]:
    """Return the modules and the built-in domains that the agent needs to run this preset."""
    modules = _with_imports([ROOT / "agent.py", *_loaded_by_name(preset)])
    domains = (name for name, path in BUILTIN_DOMAINS.paths.items() if _module(path) in modules)
    files = modules.union(ROOT / "pddl" / f"{name}.pddl" for name in domains)
    return {file.relative_to(ROOT) for file in files}


def _loaded_by_name(preset: Preset) -> Iterator[Path]:
    """Yield the modules that no import names, since the configuration or a worker asks for them."""
    yield WORKER_FOLDER / "main.py"
    if preset.shorten:
        yield _module(SHORTENING)
    for stage in (Stage(search="astar(blind())"), *preset.stages()):
        yield WORKER_FOLDER / f"{stage.planner.worker_kind.module}.py"
        for part in (stage.domain, stage.planner, stage.kind):
            yield Path(inspect.getfile(type(part)))
        if stage.domain.files:
            in_a_worker = "user_pddl.render_template", "user_pddl.example.learn"
            yield from map(_module, (USER_DOMAINS, *in_a_worker, *BUILTIN_DOMAINS.paths.values()))
            yield WORKER_FOLDER / "translator_calls.py"


def _module(path: str) -> Path:
    """Return the file for a path such as `pack.domain:PackDomain`."""
    return ROOT.joinpath("translator", *path.partition(":")[0].split(".")).with_suffix(".py")


def _with_imports(queue: list[Path]) -> set[Path]:
    """Return these modules, with all that they import."""
    found: set[Path] = set()
    for file in queue:
        if file not in found and file.is_file():
            found.add(file)
            queue += _imported_by(file, ast.parse(file.read_bytes()))
            queue += (
                ROOT / folder / "__init__.py" for folder in file.relative_to(ROOT).parents[:-1]
            )
    return found


def _imported_by(file: Path, node: ast.AST) -> Iterator[Path]:
    """Yield the files that the relative imports under a node may load when the program runs."""
    if isinstance(node, ast.ImportFrom) and node.level:
        module = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
        yield from (module.with_suffix(".py"), module / "__init__.py")
        yield from (module / f"{alias.name}.py" for alias in node.names)
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if is_for_types else ast.iter_child_nodes(node):  # type: ignore[attr-defined]
        yield from _imported_by(file, child)
