"""Lets a stored run or study go on, though a shipped preset has been improved since."""

from collections.abc import Container
from dataclasses import replace
from pathlib import Path

from . import assemble
from .document import Document
from .load import load_configuration
from .model import Preset
from .write import fingerprint

_FILE = Path(__file__).with_name("earlier_presets.yaml")


def as_recorded(preset: Preset, fingerprints: Container[object]) -> Preset:
    """The preset with its earlier stages, if that is what was recorded. Else it is unchanged."""
    if fingerprint(preset) in fingerprints:
        return preset
    shipped = load_configuration().presets
    for name, settings in assemble.flatten(Document.open(_FILE), {}).items():
        now, then = shipped[name], assemble.preset_from(name, settings, None)
        earlier = replace(
            preset,
            rounds=then.rounds if preset.rounds == now.rounds else preset.rounds,
            shorten=then.shorten if preset.shorten == now.shorten else preset.shorten,
        )
        if fingerprint(earlier) in fingerprints:
            return earlier
    return preset
