"""Works out a preset's settings, by following the presets that it extends or names as stages."""

from typing import Any

from ..errors import ConfigError
from ..planner.backends import engine_named, with_absolute_paths
from ..planner.backends.fast_path import FAST_PATH
from ..support.text import suggest
from . import keys, schema
from .document import Document, Place
from .domains import load_domain

Settings = dict[str, Any]
"""The keys and values of a preset or a stage, as a file gives them."""
_LONGEST_CHAIN, _MOST_STAGES = 50, 100


class Resolver:
    """Gives the settings of a document's presets, and of those that it is laid over."""

    def __init__(self, document: Document, below: "Resolver | None" = None) -> None:
        self._document, self._below = document, below
        self._own: dict[str, Settings] = document.data.get("presets", {})
        self.names: list[str] = list(dict.fromkeys([*(below.names if below else ()), *self._own]))
        self._resolved: dict[str, Settings] = {}

    def settings(self, name: str, chain: tuple[str, ...] = ()) -> Settings:
        """Return a preset's settings. `chain` has the presets that are waiting for this one."""
        if name not in self._own and self._below:
            return self._below.settings(name)
        if name not in self._resolved:
            own, place, chain = self._own[name], ["presets", name], (*chain, name)
            if own.get("search") and "stages" in own:
                message = "give either one search or stages, not both"
                raise self._document.error([*place, "search"], message)
            preset = self._written_out(own, place, chain)
            if parent := preset.pop("extends", None):
                preset = _extended(self._named(parent, [*place, "extends"], chain), preset)
            self._resolved[name] = preset
        return self._resolved[name]

    def document_of(self, name: str) -> Document:
        """Return the document in which a preset is defined."""
        return (
            self._below.document_of(name)
            if self._below and name not in self._own
            else self._document
        )

    def _named(self, name: str, place: Place, chain: tuple[str, ...]) -> Settings:
        """Return the settings of a preset that another names. Its own name means the one below."""
        if name in self._own and name != chain[-1]:
            if name in chain or len(chain) > _LONGEST_CHAIN:
                raise self._document.error(place, "the presets name each other in a loop")
            return self.settings(name, chain)
        if self._below and name in self._below.names:
            return self._below.settings(name)
        others = [other for other in self.names if other != chain[-1]]
        raise self._document.error(place, unknown_preset(name, others))

    def _written_out(self, settings: Settings, place: Place, chain: tuple[str, ...]) -> Settings:
        """Return settings with their files loaded, and with each named preset's stages put in."""
        loaded = self._with_files_loaded(settings, place)
        for key in settings.keys() & {"stages", "shorten", "race"}:
            loaded[key] = []
            for index, entry in enumerate(settings[key]):
                here = [*place, key, index]
                if "preset" not in entry:
                    loaded[key].append(self._written_out(entry, here, chain))
                    continue
                stages = _stages_of(self._named(entry["preset"], [*here, "preset"], chain), entry)
                if key == "race" and (stages[1:] or "race" in stages[0]):
                    message = f"{entry['preset']} has several stages, and so cannot run in a race"
                    raise self._document.error([*here, "preset"], message)
                loaded[key] += stages
            if len(loaded[key]) > _MOST_STAGES:
                raise self._document.error([*place, key], f"it is past {_MOST_STAGES} stages")
        if "defaults" in settings:
            defaults = self._with_files_loaded(loaded.pop("defaults"), [*place, "defaults"])
            loaded["race"] = [defaults | stage for stage in loaded["race"]]
        return loaded

    def _with_files_loaded(self, settings: Settings, place: Place) -> Settings:
        loaded, document = dict(settings), self._document
        files = {key: loaded.pop(key) for key in ("problem_template", "example") if key in loaded}
        if files and "domain" not in settings:
            raise document.error([*place, min(files)], "it must stand beside its domain")
        for key in settings.keys() & schema.OPTION_TYPES.keys():
            validator = keys.options_of(schema.OPTION_TYPES[key])
            document.checked(validator, settings[key], [*place, key])
        if "command" in settings:
            loaded["command"] = with_absolute_paths(settings["command"], document.resolve)
        if "domain" in settings:
            template, example = files.get("problem_template"), files.get("example")
            try:
                loaded["domain"] = load_domain(
                    settings["domain"], template, example, document.resolve
                )
            except ConfigError as error:
                raise document.error([*place, "domain"], error) from None
        return loaded


def unknown_preset(name: str, known: list[str]) -> str:
    """Return the message for a preset that does not exist."""
    return f"unknown preset {name!r}; {suggest(name, known)}"


def _stages_of(preset: Settings, entry: Settings) -> list[Settings]:
    """Return a preset's stages, which divide the time of the entry that names the preset."""
    defaults = {key: preset[key] for key in schema.INHERITED_KEYS if key in preset}
    rounds = _with_engines_kept(preset, preset.get("stages", [{"name": entry["preset"]}]))
    total = sum(each.get("share") or 1 for each in rounds)
    stages = []
    for each in rounds:
        is_race, weight = "race" in each, each.get("share") or 1
        stage = (
            each | {"race": [defaults | s for s in each["race"]]} if is_race else defaults | each
        )
        stage["share"] = entry.get("share", 1) * weight / total
        if seconds := entry.get("max_seconds"):
            stage["max_seconds"] = min(seconds * weight / total, each.get("max_seconds") or seconds)
        stages.append(stage)
    return stages


def _extended(parent: Settings, child: Settings) -> Settings:
    """Lay a preset over its parent. A new way to search replaces the parent's way as a whole."""
    dropped = {"description"}
    if "engine" in child and child["engine"] != parent.get("engine", FAST_PATH):
        dropped |= {"params", "command", "plan_file"}
        if not engine_named(child["engine"]).takes_search:
            dropped |= {"search", "stages", "shorten", "translate_options"}
        lists = parent.keys() & {"stages", "shorten"}
        parent = parent | {key: _with_engines_kept(parent, parent[key]) for key in lists}
    if "search" in child:
        dropped |= {"stages", "shorten"}
    if "stages" in child:
        dropped.add("search")
    if dropped & {"search", "stages"} and "domain" in parent and parent["domain"].label == "lean":
        dropped.add("domain")  # lean is only faster, while step suits every search and engine
    return {key: value for key, value in parent.items() if key not in dropped} | child


def _with_engines_kept(preset: Settings, entries: list[Settings]) -> list[Settings]:
    """Give the preset's engine to its stages with axioms, which few other engines could read."""

    def kept(entry: Settings) -> Settings:
        if "race" in entry:
            return entry | {"race": _with_engines_kept(preset, entry["race"])}
        has_axioms = "domain" in entry and entry["domain"].info.has_derived_predicates
        return {"engine": preset.get("engine", FAST_PATH)} | entry if has_axioms else entry

    return list(map(kept, entries))
