"""The keys of a configuration file, and the values that each may have."""

import os
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from ..analysis.guidance import ORDERS, WEIGHTS
from ..analysis.pruning import Rule
from ..formulations.base import Formulation
from ..support.twins import is_a
from . import voluptuous as v

VERSION = 1
LARGEST = 10**9


def nearest(name: object, known: Collection[str]) -> str:
    """The end of a message about a name that is not among those known."""
    choices = f"choices are: {', '.join(known)}"
    near = get_close_matches(str(name).lower(), known, 1, cutoff=0.5)
    return f"did you mean {near[0]!r}? The {choices}" if near else f"the {choices}"


class UnknownKey(v.Invalid):
    def __init__(self, known: Collection[str]) -> None:
        super().__init__("unknown key")
        self.known = known


def _a(description: str, *checks: Any, or_null: bool = False) -> Any:
    """The checks, under one message."""
    message = f"must be {description}" + (", or null" if or_null else "")
    return (v.Maybe if or_null else v.All)(v.All(*checks), msg=message)


def _mapping(keys: dict[Any, Any]) -> Any:
    def refuse(_: Any) -> None:
        raise UnknownKey([str(key) for key in keys])

    return v.All(_MAPPING, v.Schema({**keys, v.Extra: refuse}))


def _list_of(item: Any, least: int = 0) -> Any:
    wanted = "a list of at least one" if least else "a list"
    return v.All(_a(f"{wanted} (100 at most)", list, v.Length(least, 100)), v.Schema([item]))


def _rule(value: Any) -> Any:
    if value not in (known := [rule.value for rule in Rule]):
        raise v.Invalid(f"unknown rule {value!r}; {nearest(value, known)}")
    return value


def _rounds(more_keys: dict[str, Any], least: int) -> Any:
    stage_keys = {"name": _NAME, **PLANNER_KEYS, **_TIMING_KEYS, **_BOX_KEYS, **more_keys}
    race_keys = {"race": _list_of(_mapping(stage_keys), least=1), **_TIMING_KEYS}
    race, stage = v.Schema(_mapping(race_keys)), v.Schema(_mapping(stage_keys | race_keys))
    return _list_of(lambda e: race(e) if isinstance(e, dict) and "race" in e else stage(e), least)


_MAPPING = _a("a mapping of keys to values", dict)
_TEXT = str, v.Match(r"[^\0]+\Z")
_PATH = v.Any(v.All(*_TEXT), os.PathLike)
_FORMULATION = v.truth(lambda value: is_a(value, Formulation))
_NUMBER = v.truth(lambda value: type(value) in (int, float))  # and so not true or false
_POSITIVE = _NUMBER, v.Range(0, LARGEST, min_included=False)
_NAME = _a("a name of letters, digits and . _ + -", str, v.Match(r"\w[\w.+ -]{0,79}\Z"))
_SECONDS = _a("a number of seconds above 0", *_POSITIVE, or_null=True)
_PLAIN = v.Any(None, str, int, float)
_YES_OR_NO = _a("true or false", bool)
GUIDANCE_KEYS = {
    **dict.fromkeys(("backwards", "parking", "detours", "postponing"), _YES_OR_NO),
    "order": _a(f"one of {', '.join(ORDERS)}", str, v.In(ORDERS)),
    **dict.fromkeys(WEIGHTS, _a("a whole number from 0 to 30", _NUMBER, int, v.Range(0, 30))),
}
_SHORTEN_KEYS = {
    "known_pushes_only": _YES_OR_NO,
    "window": _a("a whole number of pushes, 2 or more", int, v.Range(2, LARGEST)),
}

PLANNER_KEYS = {
    "domain": _a("the name of a domain, or the path of a PDDL file", v.Any(_PATH, _FORMULATION)),
    "problem_template": _a("the path of a Jinja file", _PATH),
    "engine": _a("the name of an engine", *_TEXT),
    "search": _a("a search string, such as astar(blind())", *_TEXT, or_null=True),
    "pruning": lambda value: value if isinstance(value, bool) else v.Schema(_list_of(_rule))(value),
    "guidance": _mapping(GUIDANCE_KEYS),
    "translate_options": _list_of(_a("one option, in quotes", *_TEXT)),
    "params": v.All(_MAPPING, {str: _a("a plain value or a list", v.Any(_PLAIN, [_PLAIN]))}),
}
_TIMING_KEYS = {"share": _a("a number above 0", *_POSITIVE, or_null=True), "max_seconds": _SECONDS}
_BOX_KEYS = dict.fromkeys(
    ("min_boxes", "max_boxes"), _a("a whole number above 0", int, *_POSITIVE, or_null=True)
)
_PRESET_KEYS = {
    "description": _a("text", str),
    "extends": _NAME,
    "time_limit": _a("a number of seconds above 0", *_POSITIVE),
    "memory_limit": _a("whole megabytes, 32 or more", int, v.Range(32, LARGEST), or_null=True),
    "max_moves": _a("a whole number of moves", _NUMBER, int, v.Range(0, LARGEST), or_null=True),
    **PLANNER_KEYS,
    "stages": _rounds({}, least=1),
    "shorten_for": _a("moves or pushes", str, v.In(("moves", "pushes"))),
    "shorten": _rounds(_SHORTEN_KEYS, least=0),
}
_FOLDER = _a("the path of a folder", *_TEXT, or_null=True)
_FILE_KEYS = {
    v.Required("version", msg=f"is missing; begin the file with 'version: {VERSION}'"): int,
    "default": _NAME,
    "agent": _mapping({"preset": _NAME, "total_time_limit": _SECONDS, "keep": _FOLDER}),
    "fast_downward": _a("the path of a build of Fast Downward", *_TEXT, or_null=True),
    "presets": v.All(_MAPPING, {_NAME: _mapping(_PRESET_KEYS)}),
}
FILE = v.Schema(_mapping(_FILE_KEYS))
