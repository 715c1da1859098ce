"""The structure of a configuration file, put together from the keys that the model declares."""

from typing import Any

from ..support.by_name import Registry
from . import keys
from . import voluptuous as v
from .domains import DOMAIN_KEYS
from .model import Preset, Round, Stage

VERSION = 1
_STAGE_KEYS = keys.keys_of(Stage)
OPTION_TYPES = Registry[type](dict.fromkeys(("guidance", "waypoint"), "pack.features:PackOptions"))
"""The dataclass that declares the keys within each of these keys. `Resolver` checks them."""
_OPTION_KEYS = dict.fromkeys(OPTION_TYPES, keys.MAPPING)
_WINDOW = {"window": keys.whole("a whole number of pushes, 2 or more", 2)}
INHERITED_KEYS = (
    DOMAIN_KEYS
    | _OPTION_KEYS
    | {name: k.check for name, k in _STAGE_KEYS.items() if k.is_inherited}
)
"""The keys of a stage that a preset may have too, as the defaults of its stages."""
_NAMED_PRESET = {
    "preset": keys.NAME,
    "share": keys.positive("a number above 0"),
    "max_seconds": keys.SECONDS_OR_NULL,
}


def _checks(kind: type) -> dict[str, Any]:
    return {name: each.check for name, each in keys.keys_of(kind).items()}


def _rounds(*, for_shortening: bool) -> Any:
    """Return a validator for a list in which each entry is a stage, a race, or a preset's name."""
    allowed = {
        n: k.check for n, k in _STAGE_KEYS.items() if for_shortening or not k.is_for_shortening
    }
    allowed |= DOMAIN_KEYS | _OPTION_KEYS | (_WINDOW if for_shortening else {})
    stage = keys.mapping_of(allowed | dict.fromkeys(("race", "preset")))  # to suggest those keys
    named = keys.mapping_of(_NAMED_PRESET)
    race = keys.mapping_of(
        {
            "race": keys.list_of(_by_key({"preset": named}, keys.mapping_of(allowed)), least=1),
            "defaults": keys.mapping_of({key: allowed[key] for key in allowed if key != "name"}),
            **_checks(Round),
        }
    )
    entry = _by_key({"race": race, "preset": named}, stage)
    return keys.list_of(entry, least=0 if for_shortening else 1)


def _by_key(forms: dict[str, Any], otherwise: Any) -> Any:
    """Return a validator that checks a mapping by the first of the forms whose key it has."""

    schemas, plain = {key: v.Schema(form) for key, form in forms.items()}, v.Schema(otherwise)

    def check(entry: Any) -> Any:
        fitting = (
            form for key, form in schemas.items() if isinstance(entry, dict) and key in entry
        )
        return next(fitting, plain)(entry)

    return check


_PRESET = {
    "extends": keys.NAME,
    **_checks(Preset),
    **INHERITED_KEYS,
    "stages": _rounds(for_shortening=False),
    "shorten": _rounds(for_shortening=True),
}
AGENT_KEYS = {
    "preset": keys.NAME,
    "total_time_limit": keys.SECONDS_OR_NULL,
    "keep": keys.text("the path of a folder", or_null=True),
}
FILE_KEYS = {
    v.Required("version", msg=f"is missing; begin the file with 'version: {VERSION}'"): int,
    "default": keys.NAME,
    "agent": keys.mapping_of(AGENT_KEYS),
    "fast_downward": keys.text("the path of a build of Fast Downward", or_null=True),
    "presets": v.All(keys.MAPPING, {keys.NAME: keys.mapping_of(_PRESET)}),
}
FILE = v.Schema(keys.mapping_of(FILE_KEYS))
