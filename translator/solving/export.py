"""Gives the user the PDDL that the planner gets, as text or as files."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..config.domains import DomainChoice, File, load_domain
from ..config.model import Preset
from ..deadlocks.pruning import ALL_RULES, PruningRule
from ..errors import LevelError
from ..formats.levels.entry import Entry
from ..formulations.domain import Domain
from ..game.level import Level
from ..planner.installation import BUILD_IN_USE
from ..support.stopping import setting
from .export_folder import ExportFolder


class Pddl(NamedTuple):
    """The texts of a PDDL domain and of a problem."""

    domain: str
    problem: str


def to_pddl(
    level: Level,
    domain: DomainChoice = "step",
    *,
    pruning: bool = True,
    problem_template: File | None = None,
    example: File | None = None,
) -> Pddl:
    """Return the texts that an engine is given. `domain` is a name, a file or a `Formulation`."""
    chosen = load_domain(domain, problem_template, example)
    return Pddl(
        chosen.info.standard_text, chosen.problem(level, ALL_RULES if pruning else frozenset())
    )


def export(
    entries: Sequence[Entry], preset: Preset, out: Path, on_invalid: Callable[[LevelError], None]
) -> tuple[list[Path], int]:
    """Write the entries' problems for each of the preset's domains.

    Return the folders that were written, and the number of problems in each.
    """
    digits = len(str(entries[-1].number))
    names = {
        "problem.pddl" if len(entries) == 1 else f"problem-{entry.number:0{digits}}.pddl": level
        for entry, level in valid_levels(entries, on_invalid)
    }
    ways = _folders(out, preset) if names else {}
    folders = [ExportFolder(path, domain, rules, names) for path, (domain, rules) in ways.items()]
    with setting(BUILD_IN_USE, preset.fast_downward):
        for folder in folders:
            folder.require_no_loss()
        for folder in folders:
            folder.write()
    return list(ways), len(names)


def valid_levels(
    entries: Sequence[Entry], on_invalid: Callable[[LevelError], None]
) -> Iterator[tuple[Entry, Level]]:
    """Yield each entry with its level, and report those that are invalid."""
    for entry in entries:
        try:
            yield entry, entry.level()
        except LevelError as error:
            on_invalid(error)


def ways_to_write(preset: Preset) -> list[tuple[Domain, frozenset[PruningRule]]]:
    """Return each different way in which the preset's stages write a level."""
    ways = ((stage.domain, stage.pruning & stage.domain.pruning_rules) for stage in preset.stages())
    return list(dict.fromkeys(ways))


def _folders(out: Path, preset: Preset) -> dict[Path, tuple[Domain, frozenset[PruningRule]]]:
    """Return a folder for each different way in which the preset's stages write a level."""
    ways = ways_to_write(preset)
    folders: dict[Path, tuple[Domain, frozenset[PruningRule]]] = {}
    for number, (domain, rules) in enumerate(ways, 1):
        folder = out / domain.name if len(ways) > 1 else out
        folders[out / f"{folder.name}-{number}" if folder in folders else folder] = domain, rules
    return folders
