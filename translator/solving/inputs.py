"""Turns what a caller of the library passes into a level, or into an entry for a PDDL problem."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from ..config.domains import DomainChoice, domain_file
from ..errors import UsageError
from ..formats import observation
from ..formats.levels.entry import Entry, ProblemDomain
from ..formats.levels.files import MAX_FILE_BYTES, levels_in, parse_level, read_entries
from ..formulations import BUILTIN_DOMAINS
from ..game.level import Level
from ..pddl.parser import is_pddl

Targets = Iterable[Sequence[int]] | None


def as_level(level: Level | str | Any, targets: Targets = None) -> Level:
    """Return the `Level` for a level, a board in XSB text, or an observation with its targets."""
    if not isinstance(level, Level | str):
        return observation.level_of(level, targets)
    if targets is not None:
        raise UsageError("targets go with an observation; a level or a board shows its own")
    return parse_level(level) if isinstance(level, str) else level


def as_entry(
    given: Level | str | Any, targets: Targets, domain: DomainChoice | None, *, has_encoding: bool
) -> Entry:
    """Return the entry for a PDDL problem's path or text, or for whatever `as_level` takes."""
    is_text = isinstance(given, str) and is_pddl(given)
    is_name = isinstance(given, str) and "\n" not in given and given.lower().endswith(".pddl")
    if targets is not None or not (is_text or is_name or isinstance(given, os.PathLike)):
        level = as_level(given, targets)
        return Entry("the level", 1, "", lambda: level)
    own = problem_domain(domain, has_encoding=has_encoding)
    text = str(given).encode(errors="replace")
    first, *others = (
        levels_in("the problem", text, None, own)
        if is_text
        else read_entries(str(given), None, own)
    )
    if others:
        raise UsageError(f"{given} holds {len(others) + 1} levels; choose one with read_levels")
    return first


def problem_domain(choice: DomainChoice | None, *, has_encoding: bool) -> ProblemDomain | None:
    """Return the domain for any problems among the levels, if the choice is a user's own PDDL."""
    if not isinstance(choice, str | os.PathLike) or choice in BUILTIN_DOMAINS:
        return None
    return ProblemDomain(
        *domain_file(choice, most_bytes=MAX_FILE_BYTES), writes_problems=has_encoding
    )


def have_own_domain(entries: Iterable[Entry]) -> bool:
    """Return whether the entries are all problems of the given domain, which need write none."""
    return all(entry.source_problem and entry.source_problem.has_own_domain for entry in entries)
