"""Builds presets from a checked document, and follows their `extends`."""

from pathlib import Path
from typing import Any

from ..errors import ConfigError
from ..formulations import BUILTIN_DOMAINS
from ..planner.backends import engine_named
from ..planner.backends.fast_path import FAST_PATH
from ..planner.backends.program import with_absolute_paths
from ..support.text import suggest
from . import keys, schema
from .document import Document, Place
from .domains import load_domain, with_domain_keys
from .model import Preset, Round, Stage

Settings = dict[str, Any]
"""The keys and values of a preset or a stage, as a file gives them."""
_LONGEST_CHAIN = 50


def unknown_preset(name: str, known: list[str]) -> str:
    """Return the message for a preset that does not exist."""
    return f"unknown preset {name!r}; {suggest(name, known)}"


def resolve_presets(document: Document, inherited: dict[str, Settings]) -> dict[str, Settings]:
    """Return each preset's settings, with `extends` followed and the domains loaded."""
    own = document.data.get("presets", {})

    def settings(name: str, children: tuple[str, ...]) -> Settings:
        place = ["presets", name]
        preset = _with_domains_loaded(document, own[name], place)
        if preset.get("search") and "stages" in preset:
            raise document.error([*place, "search"], "give either one search or stages, not both")
        parent = preset.pop("extends", None)
        if parent is None:
            return preset
        if parent in own and parent != name:
            if parent in children or len(children) > _LONGEST_CHAIN:
                raise document.error([*place, "extends"], "the presets extend each other in a loop")
            return _extended(settings(parent, (*children, name)), preset)
        if parent not in inherited:
            others = [other for other in {**own, **inherited} if other != name]
            raise document.error([*place, "extends"], unknown_preset(parent, others))
        return _extended(inherited[parent], preset)

    return {name: settings(name, ()) for name in own}


def build_preset(name: str, settings: Settings, own_build: Path | None) -> Preset:
    """Return the preset for settings that `resolve_presets` gave."""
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
    domain = with_domain_keys(settings.get("domain", Stage.domain), settings)
    return Stage(domain=domain, **keys.read_keys(Stage, settings))


def _extended(parent: Settings, child: Settings) -> Settings:
    """Lay a preset over its parent. A new way to search replaces the parent's way as a whole."""
    dropped = {"description"}
    if "engine" in child and child["engine"] != parent.get("engine", FAST_PATH):
        dropped |= {"params", "command", "plan_file"}
        if not engine_named(child["engine"]).takes_search:
            dropped |= {"search", "stages", "shorten", "translate_options"}
    if "search" in child:
        dropped |= {"stages", "shorten"}
    if "stages" in child:
        dropped.add("search")
    if dropped & {"search", "stages"} and parent.get("domain") == BUILTIN_DOMAINS["lean"]:
        dropped.add("domain")  # lean is only faster, while step suits every search and engine
    return {key: value for key, value in parent.items() if key not in dropped} | child


def _with_domains_loaded(document: Document, settings: Settings, place: Place) -> Settings:
    loaded = dict(settings)
    for key in settings.keys() & {"problem_template", "example"}:
        if "domain" not in settings:
            raise document.error([*place, key], "it must stand beside its domain")
    files = loaded.pop("problem_template", None), loaded.pop("example", None)
    if "command" in settings:
        loaded["command"] = with_absolute_paths(settings["command"], document.resolve)
    if "domain" in settings:
        try:
            loaded["domain"] = load_domain(settings["domain"], *files, document.resolve)
        except ConfigError as error:
            raise document.error([*place, "domain"], error) from None
    for key in settings.keys() & {"stages", "shorten", "race"}:
        loaded[key] = [
            _with_domains_loaded(document, entry, [*place, key, index])
            for index, entry in enumerate(settings[key])
        ]
    return loaded
