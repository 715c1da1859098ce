"""Loads a preset that is chosen by name, by file, or as `FILE:PRESET`."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ..errors import ConfigError
from ..game.rules import Measure
from ..support import ROOT
from .assemble import Presets
from .document import Document, Place
from .model import AgentSettings, Configuration, Preset
from .resolve import Resolver, unknown_preset

BUILTIN_FILE = ROOT / "planner_config.yaml"

Choice = str | os.PathLike[str] | Mapping[str, Any] | Preset | None
"""A preset's name, a file, `FILE:PRESET`, a dict, a preset itself, or None for the default."""

_Source = Path | Mapping[str, Any] | None


def load_preset(choice: Choice = None) -> Preset:
    """Return the checked preset for a name, a file, `FILE:PRESET` or a dict.

    With None, return the default of planner_config.yaml. Raises `ConfigError`.
    """
    if isinstance(choice, Preset):
        return choice
    file, name = _split(choice)
    configuration = load_configuration(file)
    return _choose(configuration, file, name, configuration.default or configuration.agent_preset)


def load_agent_settings(choice: Choice | AgentSettings = None) -> AgentSettings:
    """Return the agent's preset and settings. A choice is as for `load_preset`."""
    if isinstance(choice, AgentSettings):
        return choice
    file, name = (None, None) if isinstance(choice, Preset) else _split(choice)
    found = load_configuration(file)
    if not isinstance(choice, Preset):
        choice = _choose(found, file, name, found.agent_preset or found.default)
    return AgentSettings(choice, found.total_time_limit, found.keep)


def load_configuration(file: _Source = None) -> Configuration:
    """Return planner_config.yaml, with a user's file laid over it."""
    documents = [Document.open(BUILTIN_FILE)]
    if file is not None:
        documents.append(Document.open(file) if isinstance(file, Path) else Document.of(file))
    own_build = keep = total_time_limit = None
    for document in documents:
        agent = document.data.get("agent", {})
        total_time_limit = agent.get("total_time_limit", total_time_limit)
        keep = _path(document, agent, "keep", keep)
        own_build = _path(document, document.data, "fast_downward", own_build)

    resolver = None
    for document in documents:
        resolver = Resolver(document, resolver)
    assert resolver
    presets, own = Presets(resolver, own_build), list(document.data.get("presets", {}))
    if file is not None:
        for name in own:
            presets.get(name)  # a mistake anywhere in the user's file is reported at once

    def named(name: str | None, place: Place) -> str | None:
        if name is not None and name not in presets:
            raise document.error(place, unknown_preset(name, list(presets)))
        return name

    default = named(document.data.get("default"), ["default"])
    agent_preset = named(agent.get("preset"), ["agent", "preset"])
    if not default and len(own) == 1:
        default = own[0]
    elif file and not own and not default and not agent_preset:
        builtin = documents[0].data
        default, agent_preset = builtin.get("default"), builtin.get("agent", {}).get("preset")
    return Configuration(presets, default, agent_preset, total_time_limit, keep, own_build)


def optimal_preset() -> Preset:
    """Return the first preset of planner_config.yaml that proves the fewest moves."""
    return _first_preset("proves the fewest moves", lambda preset: preset.promise == "moves")


def thorough_preset(measure: Measure) -> Preset:
    """Return the first preset that spends all the time that is left on fewer moves, or pushes."""

    def fits(preset: Preset) -> bool:
        is_uncapped = bool(preset.shorten) and preset.shorten[-1].max_seconds is None
        return is_uncapped and preset.shorten_for == measure

    return _first_preset(f"spends the time that is left on fewer {measure}", fits)


def _first_preset(description: str, fits: Callable[[Preset], bool]) -> Preset:
    """Find a preset by what it does, since users may rename the presets."""
    if found := next(filter(fits, load_configuration().presets.values()), None):
        return found
    raise ConfigError(f"{BUILTIN_FILE} has no preset that {description}; add one, or name another")


def file_of(choice: str | None) -> Path | None:
    """Return the user's own file that a choice names, if it names one."""
    return file if isinstance(file := _split(choice)[0], Path) else None


def _path(document: Document, mapping: dict[str, Any], key: str, old: Path | None) -> Path | None:
    if key not in mapping:
        return old
    return document.resolve(mapping[key]) if mapping[key] else None


def _split(choice: str | os.PathLike[str] | _Source) -> tuple[_Source, str | None]:
    if choice is None or isinstance(choice, Mapping):
        return choice, None
    if not isinstance(choice, str):
        return Path(choice), None
    if choice in Document.open(BUILTIN_FILE).data.get("presets", {}):
        return None, choice
    file, _, name = choice.rpartition(":")
    if os.path.isfile(file) and not os.path.exists(choice):  # noqa: PTH110, PTH113 - never raise
        return Path(file), name
    looks_like_path = "/" in choice or os.sep in choice or choice.lower().endswith(("yaml", "yml"))
    is_file = looks_like_path or os.path.isfile(choice)  # noqa: PTH113
    return (Path(choice), None) if is_file else (None, choice)


def _choose(
    configuration: Configuration, file: _Source, name: str | None, default: str | None
) -> Preset:
    source = "the configuration" if isinstance(file, Mapping) else file or BUILTIN_FILE
    name = default if name is None else name
    if name is None:
        raise ConfigError(
            f"{source} has several presets: add 'default: NAME' to it, or ask for {source}:NAME"
        )
    if name not in configuration.presets:
        raise ConfigError(f"{source}: {unknown_preset(name, list(configuration.presets))}")
    return configuration.presets[name]
