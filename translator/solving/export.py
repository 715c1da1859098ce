"""Gives the user the PDDL that the planner gets, as text or as files."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..config.domains import DomainChoice, File, load_domain
from ..config.model import Preset
from ..deadlocks.pruning import ALL_RULES, PruningRule
from ..errors import FileError, LevelError
from ..formats.levels import drawn
from ..formats.levels.entry import Entry
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain
from ..game.level import Level
from ..pddl.parser import Expression, parse
from ..support.disk import is_input, write_whole
from ..support.text import decode

_PROBLEM_FILE = re.compile(r"(problem(-\d+)?|p\d+)\.pddl")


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
    folders = _folders(out, preset) if names else {}
    for folder, (domain, rules) in folders.items():
        write_folder(folder, domain, names, partial(_unnamed_problem, domain, rules))
    return list(folders), len(names)


def valid_levels(
    entries: Sequence[Entry], on_invalid: Callable[[LevelError], None]
) -> Iterator[tuple[Entry, Level]]:
    """Yield each entry with its level, and report those that are invalid."""
    for entry in entries:
        try:
            yield entry, entry.level()
        except LevelError as error:
            on_invalid(error)


def write_folder(
    folder: Path,
    domain: Domain,
    levels: Mapping[str, Level],
    write_problem: Callable[[str, Level], str],
    *,
    is_whole: bool = False,
) -> None:
    """Write a domain, and a problem file of each name.

    The problems of an earlier export are removed if its domain was another, or if the new problems
    are to be the whole folder.
    """
    file, text = folder / "domain.pddl", domain.info.standard_text
    old = _text_of(file) if file.is_file() else text
    is_same = old == text or _definition(old) == domain.info.definition  # its comments may differ
    if not is_same and all(old != each.text for each in BUILTIN_DOMAINS.values()):
        raise FileError(f"{file} has been edited, and would be lost; choose another --out")
    earlier = folder.glob("p*.pddl") if not is_same or is_whole else ()
    stale = [f for f in earlier if _PROBLEM_FILE.fullmatch(f.name) and f.name not in levels]
    for each in sorted(stale):
        if is_input(each) or not _is_export(each, domain):
            raise FileError(
                f"{each} does not belong with this export; move it, or choose another --out"
            )
    for number, (name, level) in enumerate(levels.items()):
        problem = write_problem(name, level)
        if not number:
            domain.require_readable(problem)
            for each in stale:
                each.unlink()
            if not (is_same and file.is_file()):
                write_whole(file, text)
        write_whole(folder / name, problem)


def ways_to_write(preset: Preset) -> list[tuple[Domain, frozenset[PruningRule]]]:
    """Return each different way in which the preset's stages write a level."""
    ways = ((stage.domain, stage.pruning & stage.domain.pruning_rules) for stage in preset.stages())
    return list(dict.fromkeys(ways))


def with_name(problem: str, name: str) -> str:
    """Return a problem's text with another name for the problem."""
    return re.sub(r"(?i)(?<=\(define \(problem )[^\s()]+", name, problem, count=1)


def _unnamed_problem(domain: Domain, rules: frozenset[PruningRule], _: str, level: Level) -> str:
    return domain.problem(level, rules)


def _is_export(file: Path, domain: Domain) -> bool:
    """Return whether a file is just what `export` writes, in a built-in domain or in this one."""
    text = with_name(_text_of(file), "level")
    fitting = (d for d in (*BUILTIN_DOMAINS.values(), domain) if f"(:domain {d.info.name})" in text)
    return any(drawn.is_unedited(text, each.problem) for each in fitting)


def _definition(text: str) -> Expression | None:
    try:
        return parse(text)
    except FileError:
        return None


def _text_of(file: Path) -> str:
    return decode(file.read_bytes()).replace("\r\n", "\n")


def _folders(out: Path, preset: Preset) -> dict[Path, tuple[Domain, frozenset[PruningRule]]]:
    """Return a folder for each different way in which the preset's stages write a level."""
    ways = ways_to_write(preset)
    folders: dict[Path, tuple[Domain, frozenset[PruningRule]]] = {}
    for number, (domain, rules) in enumerate(ways, 1):
        folder = out / domain.name if len(ways) > 1 else out
        folders[out / f"{folder.name}-{number}" if folder in folders else folder] = domain, rules
    return folders
