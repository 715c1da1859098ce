"""The keys of a configuration file, and the values that each may have."""

import re
from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import Any

from voluptuous import All, Extra, Invalid, Required, Schema

from ..analysis.pruning import Rule

VERSION = 1
LARGEST = 10**9
NAME = re.compile(r"\w[\w.+ -]{0,79}")

Check = Callable[[Any], Any]


class UnknownKey(Invalid):
    def __init__(self, known: Collection[str]) -> None:
        super().__init__("unknown key")
        self.known = known


def nearest(name: object, known: Collection[str]) -> str:
    """The end of a message about a name that is not among those known."""
    choices = f"The choices are: {', '.join(known)}"
    near = get_close_matches(str(name).lower(), known, 1, cutoff=0.5)
    return f"did you mean {near[0]!r}? {choices}" if near else choices[0].lower() + choices[1:]


def _expect(description: str, holds: Callable[[Any], object], *, or_null: bool = False) -> Check:
    def check(value: Any) -> Any:
        if holds(value) or (or_null and value is None):
            return value
        found = {dict: "a mapping", list: "a list", type(None): "empty"}.get(type(value))
        wanted = description + (", or null" if or_null else "")
        raise Invalid(f"must be {wanted}, but is {found or repr(value)[:60]}")

    return check


def _positive(description: str, *, or_null: bool = False) -> Check:
    return _expect(
        description, lambda v: type(v) in (int, float) and 0 < v <= LARGEST, or_null=or_null
    )


def _whole(description: str, least: int) -> Check:
    return _expect(description, lambda v: type(v) is int and least <= v <= LARGEST, or_null=True)


def _text(description: str, *, or_null: bool = False) -> Check:
    return _expect(description, lambda v: type(v) is str and v and "\0" not in v, or_null=or_null)


_is_mapping = _expect("a mapping of keys to values", lambda value: isinstance(value, dict))


def _mapping(keys: dict[Any, Any]) -> Any:
    def refuse(_: Any) -> None:
        raise UnknownKey([str(key) for key in keys])

    return All(_is_mapping, Schema({**keys, Extra: refuse}))


def _list_of(item: Any, *, least: int = 0) -> Any:
    wanted = "a list of at least one" if least else "a list"
    is_list = _expect(
        f"{wanted} (100 at most)", lambda v: type(v) is list and least <= len(v) <= 100
    )
    return All(is_list, Schema([item]))


def _rule(value: Any) -> Any:
    known = [rule.value for rule in Rule]
    if _text("the name of a rule")(value) not in known:
        raise Invalid(f"unknown rule {value!r}; {nearest(value, known)}")
    return value


def _pruning(value: Any) -> Any:
    return value if isinstance(value, bool) else Schema(_list_of(_rule))(value)


def _is_plain(value: Any) -> bool:
    items = value if isinstance(value, list) else [value]
    return all(item is None or isinstance(item, str | int | float) for item in items)


_name = _expect(
    "a name of letters, digits and . _ + -", lambda v: type(v) is str and NAME.fullmatch(v)
)
_seconds = _positive("a number of seconds above 0", or_null=True)

PLANNER_KEYS = {
    "domain": _text("step, push, pull or the path of a PDDL file"),
    "engine": _text("the name of an engine"),
    "search": _text("a search string, such as astar(blind())", or_null=True),
    "pruning": _pruning,
    "translate_options": _list_of(_text("one option, in quotes")),
    "params": All(_is_mapping, Schema({str: _expect("a plain value or a list", _is_plain)})),
}
_TIMING_KEYS = {"share": _positive("a number above 0"), "max_seconds": _seconds}


def _rounds(more_keys: dict[str, Check], least: int) -> Any:
    stage_keys = {"name": _name, **PLANNER_KEYS, **_TIMING_KEYS, **more_keys}
    race_keys = {"race": _list_of(_mapping(stage_keys), least=1), **_TIMING_KEYS}
    race, stage = Schema(_mapping(race_keys)), Schema(_mapping(stage_keys | race_keys))

    def check(value: Any) -> Any:
        return race(value) if isinstance(value, dict) and "race" in value else stage(value)

    return _list_of(check, least=least)


_PRESET = _mapping(
    {
        "description": _expect("text", lambda value: isinstance(value, str)),
        "extends": _name,
        "time_limit": _positive("a number of seconds above 0"),
        "memory_limit": _whole("a whole number of megabytes, 32 or more", 32),
        "max_moves": _whole("a whole number of moves", 0),
        **PLANNER_KEYS,
        "stages": _rounds({}, least=1),
        "shorten": _rounds(
            {"known_pushes_only": _expect("true or false", lambda v: isinstance(v, bool))}, least=0
        ),
    }
)

FILE = Schema(
    _mapping(
        {
            Required("version", msg=f"is missing; begin the file with 'version: {VERSION}'"): int,
            "default": _name,
            "agent": _mapping(
                {
                    "preset": _name,
                    "total_time_limit": _seconds,
                    "keep": _text("the path of a folder", or_null=True),
                }
            ),
            "fast_downward": _text("the path of a build of Fast Downward", or_null=True),
            "presets": All(_is_mapping, Schema({_name: _PRESET})),
        }
    )
)
