"""Checks what the page sends. All of it is text, and none of it can name a file or a program."""

import re
from dataclasses import replace
from typing import Any

import voluptuous as v

from ..config.domains import user_domain
from ..config.load import load_preset
from ..config.model import Preset
from ..config.overrides import with_single_stage
from ..config.resolve import unknown_preset
from ..errors import LevelError, UsageError
from ..formats.levels.board import read_board
from ..formats.levels.symbols import SYMBOLS_HINT
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain, Text
from ..game.level import MAX_SIDE, Level
from ..support.disk import MAX_SMALL_FILE_BYTES

MAX_REQUEST_BYTES, MAX_RACERS, MAX_SECONDS, MAX_SEARCH = 2_000_000, 6, 300, 2000

# Fast Downward takes a path only in quotes, and an option only after a dash.
_SEARCH = re.compile(r"\s*[a-zA-Z][\w\s()\[\],=.+-]*", re.ASCII)
_PDDL = v.All(str, v.Length(max=MAX_SMALL_FILE_BYTES))
_NAME = v.All(str, v.Length(max=200))
_FIELDS = {
    "rows": v.All(
        [v.All(str, v.Length(max=MAX_SIDE), v.Match(r"[# .$*@+]*\Z"))], v.Length(1, MAX_SIDE)
    ),
    "domain": v.Any(
        v.In(list(BUILTIN_DOMAINS)),
        {v.Required("text"): _PDDL, "template": _PDDL, "example": _PDDL},
    ),
    "pruning": bool,
    "presets": v.All([_NAME], v.Length(max=MAX_RACERS)),
    "searches": v.All([v.All(str, v.Length(max=MAX_SEARCH))], v.Length(max=MAX_RACERS)),
    "seconds": v.All(v.Any(int, float), v.Range(0, MAX_SECONDS, min_included=False)),
    "name": _NAME,
    "content": str,
    "symbols": _NAME,
    "size": v.All(int, v.Range(5, 20)),
    "boxes": v.All(int, v.Range(1, 10)),
    "id": _NAME,
}
_DEFAULTS = {"pruning": True}


def fields(body: Any, *names: str) -> list[Any]:
    """Return the named fields of a request's body, after checking their types and limits."""
    try:
        checked = v.Schema({name: _FIELDS[name] for name in names}, required=False)(body)
        return [(_DEFAULTS | checked)[name] for name in names]
    except v.Invalid as fault:
        raise UsageError(
            f"{'.'.join(map(str, fault.path)) or 'the request'}: {fault.msg}"
        ) from None
    except KeyError as missing:
        raise UsageError(f"the request has no {missing}") from None


def level_of(rows: list[str]) -> Level:
    """Return the level that the page shows, with its cells in the same columns as there."""
    margin = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
    try:
        level = read_board("\n".join(rows), range(1, len(rows) + 1))
    except LevelError as error:
        # A drawing has no lines and no other symbols.
        fault = LevelError(re.sub(r"^line \d+: ", "", str(error)).removesuffix(SYMBOLS_HINT))
        fault.cells = tuple((row, column + margin) for row, column in error.cells)
        raise fault from None
    parts = level.walls, level.floor, level.targets, level.boxes
    walls, floor, targets, boxes = (frozenset((r, c + margin) for r, c in each) for each in parts)
    return Level(walls, floor, targets, boxes, (level.player[0], level.player[1] + margin))


def domain_of(given: str | dict[str, str]) -> Domain:
    """Return a built-in domain by its name, or the user's own from its text and template."""
    if isinstance(given, str):
        return BUILTIN_DOMAINS[given]
    texts = {key: Text(text, f"your {key}") for key, text in given.items() if text.strip()}
    if {"template", "example"} <= texts.keys():
        raise UsageError("give either an example problem or a template, and leave the other empty")
    return user_domain(
        Text(given["text"], "your domain"), texts.get("template"), texts.get("example")
    )


def racers(
    known: dict[str, Preset],
    names: list[str],
    searches: list[str],
    domain: Domain,
    seconds: float,
    *,
    pruning: bool,
) -> list[Preset]:
    """Return the presets for a race: those that are named, and one for each typed search."""
    if not 0 < len(names) + len(searches) <= MAX_RACERS:
        raise UsageError(f"tick presets or type searches: a race takes from 1 to {MAX_RACERS}")
    if unknown := [name for name in names if name not in known]:
        raise UsageError(unknown_preset(unknown[0], list(known)))
    for search in searches:
        if not _SEARCH.fullmatch(search):
            raise UsageError(
                f"a search here has only words, numbers and ( ) [ ] , = . + -: {search!r}"
            )
    model = load_preset({"search": domain.hints.default_search, "pruning": pruning})
    typed = (with_single_stage(model, search, None, domain) for search in searches)
    return [
        replace(preset, time_limit=seconds) for preset in (*map(known.__getitem__, names), *typed)
    ]
