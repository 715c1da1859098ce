"""Lets a stored run or study go on, although a built-in preset has changed since it began."""

from collections.abc import Container
from dataclasses import replace
from pathlib import Path

from . import assemble
from .document import Document
from .dump import fingerprint
from .load import load_configuration
from .model import Preset

_FILE = Path(__file__).with_name("earlier_presets.yaml")


def as_recorded(preset: Preset, fingerprints: Container[object]) -> Preset:
    """Return the preset with its earlier stages if those were recorded, or else unchanged."""
    if fingerprint(preset) in fingerprints:
        return preset
    builtin = load_configuration().presets
    for name, settings in assemble.resolve_presets(Document.open(_FILE), {}).items():
        now, then = builtin[name], assemble.build_preset(name, settings, None)
        earlier = replace(
            preset,
            rounds=then.rounds if preset.rounds == now.rounds else preset.rounds,
            shorten=then.shorten if preset.shorten == now.shorten else preset.shorten,
        )
        if fingerprint(earlier) in fingerprints:
            return earlier
    return preset
