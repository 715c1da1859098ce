"""Declares keys of a configuration as fields of a dataclass, and the values that they may have."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, field, fields
from typing import Any, NamedTuple, get_args, get_type_hints

from . import voluptuous as v

LARGEST_NUMBER = 10**9
_LARGEST_WEIGHT = 30


class Key(NamedTuple):
    """How the value of one key is checked, read from a file, and written back."""

    check: Any
    """A validator of voluptuous."""
    read: Callable[[Any], Any] = lambda value: value
    write: Callable[[Any], Any] = lambda value: value
    is_inherited: bool = False
    """Whether a preset may have the key too, as the default for its stages."""
    is_for_shortening: bool = False
    """Whether only a stage under `shorten` may have the key."""
    is_always_written: bool = False


def key(default: Any, check: Any, **details: Any) -> Any:
    """Return a dataclass field that is also the key of the same name in a configuration."""
    metadata = {"key": Key(check, **details)}
    if default == {}:
        return field(default_factory=dict, hash=False, metadata=metadata)
    return field(default=default, metadata=metadata)


def keys_of(kind: Any) -> dict[str, Key]:
    """Return the keys that a dataclass declares."""
    return {each.name: each.metadata["key"] for each in fields(kind) if "key" in each.metadata}


def read_keys(kind: type, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Return the constructor's arguments for those of a dataclass's keys that are set."""
    return {name: k.read(settings[name]) for name, k in keys_of(kind).items() if name in settings}


def write_keys(instance: Any) -> dict[str, Any]:
    """Return an instance's keys as plain data, leaving out most of those that have the default."""
    defaults: dict[str, Any] = {
        f.name: {} if f.default is MISSING else f.default for f in fields(instance)
    }
    return {
        name: each.write(getattr(instance, name))
        for name, each in keys_of(instance).items()
        if each.is_always_written or getattr(instance, name) != defaults[name]
    }


class UnknownKey(v.Invalid):
    """A mapping has a key that is not among the `known` ones."""

    def __init__(self, known: Collection[str]) -> None:
        super().__init__("unknown key")
        self.known = known


def must_be(description: str, *checks: Any, or_null: bool = False) -> Any:
    """Return a validator that applies all the checks, and has one message for them."""
    message = f"must be {description}" + (", or null" if or_null else "")
    return (v.Maybe if or_null else v.All)(v.All(*checks), msg=message)


def mapping_of(checks: Mapping[Any, Any]) -> Any:
    """Return a validator for a mapping that may have only these keys."""

    def refuse(_: Any) -> None:
        raise UnknownKey([str(name) for name in checks])

    return v.All(MAPPING, v.Schema({**checks, v.Extra: refuse}))


def list_of(item: Any, least: int = 0) -> Any:
    """Return a validator for a list of up to 100 items."""
    wanted = "a list of at least one" if least else "a list"
    return v.All(must_be(f"{wanted} (100 at most)", list, v.Length(least, 100)), v.Schema([item]))


def text(description: str, *, or_null: bool = False) -> Any:
    """Return a validator for text that is not empty."""
    return must_be(description, str, v.Match(r"[^\0]+\Z"), or_null=or_null)


def positive(description: str, *, or_null: bool = False) -> Any:
    """Return a validator for a number above 0."""
    limits = v.Range(0, LARGEST_NUMBER, min_included=False)
    return must_be(description, _NUMBER, limits, or_null=or_null)


def whole(
    description: str, least: int, most: int = LARGEST_NUMBER, *, or_null: bool = False
) -> Any:
    """Return a validator for a whole number within a range."""
    return must_be(description, _NUMBER, int, v.Range(least, most), or_null=or_null)


def options_of(kind: type) -> Any:
    """Return a validator for a domain's options: a dataclass of switches, choices and weights."""

    def check(hint: Any) -> Any:
        if choices := get_args(hint):
            return must_be(f"one of {', '.join(choices)}", str, v.In(choices))
        weight = whole(f"a whole number from 0 to {_LARGEST_WEIGHT}", 0, _LARGEST_WEIGHT)
        return SWITCH if hint is bool else weight

    return mapping_of({name: check(hint) for name, hint in get_type_hints(kind).items()})


_NUMBER = v.truth(lambda value: type(value) in (int, float))  # so true and false are not numbers
MAPPING = must_be("a mapping of keys to values", dict)
SWITCH = must_be("true or false", bool)
NAME = must_be("a name of letters, digits and . _ + -", str, v.Match(r"\w[\w.+ -]{0,79}\Z"))
SECONDS_OR_NULL = positive("a number of seconds above 0", or_null=True)
