"""Writes a preset so that it stands alone: for a bundle, for tuning, and for other machines."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import ConfigError
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain, Text
from ..support.disk import write_whole
from . import assemble, keys, schema, yaml
from .domains import user_domain
from .model import Preset, Round, Stage
from .resolve import Settings

DomainWriter = Callable[[Domain], Settings]
"""Returns the keys that say which custom domain a stage has."""
_FILE_NAMES = {
    "domain": "{}-domain-{}.pddl",
    "example": "{}-example-{}.pddl",
    "problem_template": "{}-problem-{}.pddl.jinja",
}
_JSON_KEYS = {"domain": "pddl", "problem_template": "template"}


def write_file(path: Path, preset: Preset, comment: str, **top_level: Any) -> None:
    """Write a configuration with this one preset. Its custom domains are saved beside it."""
    for name, text in files_of(path.name, preset, comment, **top_level).items():
        write_whole(path.with_name(name), text)


def files_of(name: str, preset: Preset, comment: str, **top_level: Any) -> dict[str, str]:
    """Return the name and the text of each file that `write_file` writes."""
    copies: dict[str, str] = {}

    def copy(key: str, text: str) -> str:
        return copies.setdefault(text, _FILE_NAMES[key].format(Path(name).stem, len(copies) + 1))

    def as_files(domain: Domain) -> Settings:
        if "class" in domain.files:
            raise ConfigError(f"{domain.source} belongs to a Formulation, which no file can hold")
        return {key: copy(key, file.text) for key, file in domain.files.items()}

    header = "".join(f"# {line}\n" for line in comment.splitlines())
    text = header + to_yaml(preset, as_files, **top_level)
    return {file: content for content, file in copies.items()} | {name: text}


def to_yaml(preset: Preset, write_domain: DomainWriter, **top_level: Any) -> str:
    """Return a configuration that has only this preset."""
    data = {"version": schema.VERSION, "default": preset.name, **top_level}
    data["presets"] = {preset.name: _settings(preset, write_domain)}
    return yaml.safe_dump(data, sort_keys=False, width=200, allow_unicode=True)


def to_json(preset: Preset) -> str:
    """Return the preset with its domains' texts, as runs store it and as Dask sends it."""

    def inline(domain: Domain) -> Settings:
        return {"domain": {_JSON_KEYS.get(k, k): file.text for k, file in domain.files.items()}}

    settings = _settings(preset, inline) | {"time_limit": float(preset.time_limit)}
    settings.pop("description", None)
    settings |= {"own_rules": True} if preset.own_rules else {}
    return json.dumps([preset.name, settings], sort_keys=True)


def from_json(text: str, own_build: Path | None) -> Preset:
    """Undo `to_json`, on a machine that may have its own build of Fast Downward."""

    def with_domain(mapping: dict[str, Any]) -> dict[str, Any]:
        if "domain" not in mapping or "engine" not in mapping:
            return mapping
        if isinstance(own := mapping["domain"], str):
            return mapping | {"domain": BUILTIN_DOMAINS[own]}
        texts = {key: Text(text, f"the {key}") for key, text in own.items()}
        return mapping | {"domain": user_domain(texts.pop("pddl"), **texts)}

    name, settings = json.loads(text, object_hook=with_domain)
    own_rules = settings.pop("own_rules", False)
    return replace(assemble.build_preset(name, settings, own_build), own_rules=own_rules)


def fingerprint(preset: Preset) -> str:
    """Return a hash of the preset, by which a stored run notices that the preset has changed."""
    return hashlib.sha256(to_json(preset).encode()).hexdigest()[:16]


def _settings(preset: Preset, write_domain: DomainWriter) -> Settings:
    def of_stage(stage: Stage) -> Settings:
        domain = stage.domain
        named = write_domain(domain) if domain.files else {"domain": domain.name}
        guidance = {"guidance": domain.guidance} if domain.guidance else {}
        own = keys.write_keys(stage) | guidance | stage.kind.settings()
        return {"name": stage.name} | named | own

    def of_round(round_: Round) -> Settings:
        stages = list(map(of_stage, round_.stages))
        is_race = len(stages) > 1 or round_.restart
        return ({"race": stages} if is_race else stages[0]) | keys.write_keys(round_)

    settings = keys.write_keys(preset) | {"stages": list(map(of_round, preset.rounds))}
    return settings | ({"shorten": list(map(of_round, preset.shorten))} if preset.shorten else {})
