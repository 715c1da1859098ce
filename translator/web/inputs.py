"""Checks what the page sends. All of it is text, and none of it can name a file or a program."""

from typing import Any

import voluptuous as v

from ..errors import UsageError
from ..formulations import BUILTIN_DOMAINS
from ..game.level import MAX_SIDE
from ..support.disk import MAX_SMALL_FILE_BYTES
from .subject import Subject

MAX_REQUEST_BYTES, MAX_RACERS, MAX_SECONDS, MAX_SEARCH = 2_000_000, 6, 300, 2000

_PDDL = v.All(str, v.Length(max=MAX_SMALL_FILE_BYTES))
_NAME = v.All(str, v.Length(max=200))
_ROW = v.All(str, v.Length(max=MAX_SIDE), v.Match(r"[# .$*@+]*\Z"))
_OWN_FILES = {
    v.Required("text"): _PDDL,
    v.Exclusive("template", "the second file"): _PDDL,
    v.Exclusive("example", "the second file"): _PDDL,
}
_SUBJECT: dict[object, object] = {
    v.Required("rows"): v.All([_ROW], v.Length(1, MAX_SIDE)),
    v.Required("rules"): v.Any(v.In(list(BUILTIN_DOMAINS)), _OWN_FILES),
    "moves": v.Match(r"[lurdLURD]*\Z"),
    "actions": [v.Match(r"\([^\s()][^()]*\)\Z")],
    **dict.fromkeys(("pruning", "own_rules", "is_given"), bool),
}
_FIELDS = {
    "subject": v.All(_SUBJECT, lambda fields: Subject(**fields)),
    "presets": v.All([_NAME], v.Length(max=MAX_RACERS)),
    "searches": v.All([v.All(str, v.Length(max=MAX_SEARCH))], v.Length(max=MAX_RACERS)),
    "seconds": v.All(v.Any(int, float), v.Range(0, MAX_SECONDS, min_included=False)),
    "content": str,
    "size": v.All(int, v.Range(5, 20)),
    "boxes": v.All(int, v.Range(1, 10)),
    **dict.fromkeys(("name", "symbols", "id"), _NAME),
    **dict.fromkeys(("order", "any_domain", "as_levels"), bool),
}
_DEFAULTS = {"order": False, "any_domain": False, "as_levels": False, "symbols": ""}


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
