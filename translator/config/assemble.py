"""Builds presets from a checked document, following `extends`."""

from pathlib import Path
from typing import Any

from ..analysis.guidance import Guidance
from ..analysis.pruning import Rule
from ..errors import ConfigError
from ..formulations.domain import Domain
from ..planner.engines import engine_named
from . import schema
from .document import Document, Place
from .domains import load_domain
from .model import ALL_RULES, Preset, Round, Stage

Settings = dict[str, Any]
"""A preset or a stage as a file gives it."""


def unknown_preset(name: str, known: list[str]) -> str:
    return f"unknown preset {name!r}; {schema.nearest(name, known)}"


def flatten(document: Document, inherited: dict[str, Settings]) -> dict[str, Settings]:
    """The settings of the document's presets, with `extends` followed and domains loaded."""
    own = document.data.get("presets", {})

    def settings(name: str, children: tuple[str, ...]) -> Settings:
        place = ["presets", name]
        preset = _with_domains(document, own[name], place)
        if preset.get("search") and "stages" in preset:
            raise document.error([*place, "search"], "give either one search or stages, not both")
        parent = preset.pop("extends", None)
        if parent is None:
            return preset
        if parent in own and parent != name:
            if parent in children or len(children) > 50:
                raise document.error([*place, "extends"], "the presets extend each other in a loop")
            return _extend(settings(parent, (*children, name)), preset)
        if parent not in inherited:
            others = [other for other in {**own, **inherited} if other != name]
            raise document.error([*place, "extends"], unknown_preset(parent, others))
        return _extend(inherited[parent], preset)

    return {name: settings(name, ()) for name in own}


def preset_from(name: str, settings: Settings, program: Path | None) -> Preset:
    defaults = {key: settings[key] for key in schema.PLANNER_KEYS if key in settings}

    def rounds(entries: list[Settings], label: str) -> tuple[Round, ...]:
        built = []
        for number, entry in enumerate(entries, 1):
            timing = {key: entry[key] for key in ("share", "max_seconds") if key in entry}
            members = entry.get("race") or [{k: v for k, v in entry.items() if k not in timing}]
            stages = tuple(
                _stage({"name": f"{label}-{number}{_letter(entry, at)}"} | defaults | stage)
                for at, stage in enumerate(members)
            )
            built.append(Round(stages, **timing))
        return tuple(built)

    plain = ("description", "time_limit", "memory_limit", "max_moves", "shorten_for")
    return Preset(
        name,
        rounds(settings.get("stages", [{"name": name}]), "stage"),
        rounds(settings.get("shorten", []), "shorten"),
        fast_downward=program,
        **{key: settings[key] for key in plain if key in settings},
    )


def _letter(entry: Settings, position: int) -> str:
    return f".{position + 1}" if "race" in entry else ""


def _stage(settings: Settings) -> Stage:
    pruning = settings.get("pruning", True)
    plain = ("known_pushes_only", "window", "min_boxes", "max_boxes", "share", "max_seconds")
    engine = engine_named(
        settings.get("engine"),
        settings.get("search"),
        translate_options=tuple(settings.get("translate_options", ())),
        params=settings.get("params", {}),
    )
    return Stage(
        settings["name"],
        settings.get("domain") or Domain.shipped("step"),
        engine,
        ALL_RULES if pruning is True else frozenset(map(Rule, pruning or ())),
        guidance=Guidance(**settings["guidance"]) if "guidance" in settings else None,
        **{key: settings[key] for key in plain if key in settings},
    )


def _extend(parent: Settings, child: Settings) -> Settings:
    """A new way to search replaces the old one whole, and the old description with it."""
    dropped = {"description"}
    if "engine" in child and engine_named(child["engine"]) != engine_named(parent.get("engine")):
        dropped.add("params")
        if not engine_named(child["engine"]).takes_search:
            dropped |= {"search", "stages", "shorten", "translate_options"}
    if "search" in child:
        dropped |= {"stages", "shorten"}
    if "stages" in child:
        dropped.add("search")
    if dropped & {"search", "stages"} and parent.get("domain") == Domain.shipped("lean"):
        dropped.add("domain")  # it was chosen for speed, and step suits every search and engine
    return {key: value for key, value in parent.items() if key not in dropped} | child


def _with_domains(document: Document, settings: Settings, place: Place) -> Settings:
    loaded = dict(settings)
    template = loaded.pop("problem_template", None)
    if template and "domain" not in settings:
        raise document.error([*place, "problem_template"], "it must stand beside its domain")
    if "domain" in settings:
        try:
            loaded["domain"] = load_domain(settings["domain"], template, document.resolve)
        except ConfigError as error:
            raise document.error([*place, "domain"], error) from None
    for key in settings.keys() & {"stages", "shorten", "race"}:
        loaded[key] = [
            _with_domains(document, entry, [*place, key, index])
            for index, entry in enumerate(settings[key])
        ]
    return loaded
