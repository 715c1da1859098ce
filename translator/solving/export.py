"""Gives the user the PDDL that the planner gets, as text or as files."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..config.domains import DomainChoice, File, load_domain, require_readable
from ..config.model import Preset
from ..deadlocks.pruning import ALL_RULES, PruningRule
from ..errors import FileError, LevelError
from ..formats.levels.entry import Entry
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain
from ..game.level import Level
from ..support.disk import is_input, write_whole
from ..support.text import decode

# Digests of the built-in domains as released. Exporting over one of them loses no work.
_EARLIER_DOMAINS = "05603add8303 36a073e9b4c0 94520aa74754 9b057e0994b7 da6db12672c2"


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
    folders = _folders(out, preset)
    digits, written = len(str(entries[-1].number)), 0
    for entry in entries:
        try:
            level = entry.level()
        except LevelError as error:
            on_invalid(error)
            continue
        name = "problem.pddl" if len(entries) == 1 else f"problem-{entry.number:0{digits}}.pddl"
        for folder, (domain, rules) in folders.items():
            problem = domain.problem(level, rules)
            if not written:
                require_readable(domain, problem)
                _write_domain(folder / "domain.pddl", domain.info.standard_text)
            write_whole(folder / name, problem)
        written += 1
    return list(folders) if written else [], written


def _folders(out: Path, preset: Preset) -> dict[Path, tuple[Domain, frozenset[PruningRule]]]:
    """Return a folder for each different way in which the preset's stages write a level."""
    ways = dict.fromkeys((s.domain, s.pruning & s.domain.pruning_rules) for s in preset.stages())
    folders: dict[Path, tuple[Domain, frozenset[PruningRule]]] = {}
    for number, (domain, rules) in enumerate(ways, 1):
        folder = out / domain.name if len(ways) > 1 else out
        folders[out / f"{folder.name}-{number}" if folder in folders else folder] = domain, rules
    return folders


def _write_domain(file: Path, text: str) -> None:
    old = decode(file.read_bytes()).replace("\r\n", "\n") if file.is_file() else None
    if old is not None and old != text and not _is_builtin(old):
        raise FileError(f"{file} has been edited, and would be lost; choose another --out")
    if not (is_input(file) and old == text):
        write_whole(file, text)


def _is_builtin(text: str) -> bool:
    """Return whether the text is a built-in domain, of this release or of an earlier one."""
    digest = hashlib.sha256(text.encode()).hexdigest()[:12]
    return digest in _EARLIER_DOMAINS or text in (each.text for each in BUILTIN_DOMAINS.values())
