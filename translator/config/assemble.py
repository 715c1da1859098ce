"""Builds presets from their settings."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from ..errors import ConfigError
from . import keys, schema
from .model import Preset, Round, Stage
from .resolve import Resolver, Settings
from .stage_kind import kind_of


class Presets(Mapping[str, Preset]):
    """A configuration's presets. Each is built when it is asked for, so no unused domain loads."""

    def __init__(self, resolver: Resolver, own_build: Path | None) -> None:
        self._resolver, self._own_build = resolver, own_build

    def __getitem__(self, name: str) -> Preset:
        if name not in self:
            raise KeyError(name)
        settings = self._resolver.settings(name)
        try:
            return build_preset(name, settings, self._own_build)
        except ConfigError as error:
            raise self._resolver.document_of(name).error(["presets", name], error) from None

    def __contains__(self, name: object) -> bool:
        return name in self._resolver.names

    def __iter__(self) -> Iterator[str]:
        return iter(self._resolver.names)

    def __len__(self) -> int:
        return len(self._resolver.names)


def build_preset(name: str, settings: Settings, own_build: Path | None) -> Preset:
    """Return the preset for settings that a `Resolver` gave."""
    defaults = {key: settings[key] for key in schema.INHERITED_KEYS if key in settings}

    def build_round(entry: Settings, position: str) -> Round:
        timing = keys.read_keys(Round, entry)
        members = {f"{position}.{n}": stage for n, stage in enumerate(entry.get("race", ()), 1)}
        members = members or {position: {k: v for k, v in entry.items() if k not in timing}}
        stages = (_build_stage({"name": at} | defaults | stage) for at, stage in members.items())
        return Round(tuple(stages), **timing)

    def build_rounds(entries: list[Settings], label: str) -> tuple[Round, ...]:
        return tuple(build_round(entry, f"{label}-{n}") for n, entry in enumerate(entries, 1))

    return Preset(
        name,
        build_rounds(settings.get("stages", [{"name": name}]), "stage"),
        build_rounds(settings.get("shorten", []), "shorten"),
        fast_downward=own_build,
        **keys.read_keys(Preset, settings),
    )


def _build_stage(settings: Settings) -> Stage:
    domain = settings.get("domain", Stage.domain).with_guidance(settings.get("guidance"))
    return Stage(domain=domain, kind=kind_of(settings), **keys.read_keys(Stage, settings))
