"""A preset as plain data or as a file, standing alone: for bundles, tuning and other machines."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..errors import ConfigError
from ..formulations import FORMULATIONS
from ..formulations.domain import Domain
from ..support.disk import write_whole
from . import assemble, schema, yaml
from .domains import template_of
from .model import ALL_RULES, Preset, Round, Stage

NameDomain = Callable[[Domain], assemble.Settings]
"""Gives the keys that say which domain a stage has."""


def settings_of(preset: Preset, name_domain: NameDomain) -> assemble.Settings:
    def entry(round_: Round) -> assemble.Settings:
        stages = [_stage(stage, name_domain) for stage in round_.stages]
        return ({"race": stages} if len(stages) > 1 else stages[0]) | _timing(round_)

    settings: assemble.Settings = {"description": preset.description} if preset.description else {}
    settings |= {
        "time_limit": preset.time_limit,
        "memory_limit": preset.memory_limit,
        "max_moves": preset.max_moves,
        "stages": [entry(round_) for round_ in preset.rounds],
    }
    if preset.shorten:
        settings["shorten"] = [entry(round_) for round_ in preset.shorten]
    if preset.shorten_for != "moves":
        settings["shorten_for"] = preset.shorten_for
    return settings


def write_file(path: Path, preset: Preset, comment: str, **top_level: Any) -> None:
    """Write a configuration with this one preset. Its own domains are saved beside it."""
    for name, text in files_of(path.name, preset, comment, **top_level).items():
        write_whole(path.with_name(name), text)


def files_of(name: str, preset: Preset, comment: str, **top_level: Any) -> dict[str, str]:
    copies: dict[str, str] = {}

    def copy(text: str, kind: str, suffix: str) -> str:
        return copies.setdefault(text, f"{Path(name).stem}-{kind}-{len(copies) + 1}{suffix}")

    def name_domain(domain: Domain) -> assemble.Settings:
        if not domain.is_edited:
            return {"domain": domain.formulation.name}
        if _is_code(domain):
            raise ConfigError(f"{domain.source} belongs to a Formulation, which no file can hold")
        keys = {"domain": copy(domain.text, "domain", ".pddl")}
        if domain.template:
            keys["problem_template"] = copy(domain.template.text, "problem", ".pddl.jinja")
        return keys

    header = "".join(f"# {line}\n" for line in comment.splitlines())
    text = header + to_yaml(preset, name_domain, **top_level)
    return {file: content for content, file in copies.items()} | {name: text}


def _is_code(domain: Domain) -> bool:
    return not domain.template and domain.formulation not in FORMULATIONS.values()


def to_yaml(preset: Preset, name_domain: NameDomain, **top_level: Any) -> str:
    data = {"version": schema.VERSION, "default": preset.name, **top_level}
    data["presets"] = {preset.name: settings_of(preset, name_domain)}
    return yaml.safe_dump(data, sort_keys=False, width=200, allow_unicode=True)


def to_json(preset: Preset) -> str:
    def name_domain(domain: Domain) -> assemble.Settings:
        own = {"pddl": domain.text}
        own |= {"template": domain.template.text} if domain.template else {}
        own |= {"class": type(domain.formulation).__qualname__} if _is_code(domain) else {}
        return {"domain": own if domain.is_edited else domain.formulation.name}

    settings = settings_of(preset, name_domain) | {"time_limit": float(preset.time_limit)}
    settings.pop("description", None)
    return json.dumps([preset.name, settings], sort_keys=True)


def from_json(text: str, program: Path | None) -> Preset:
    def with_domain(mapping: dict[str, Any]) -> dict[str, Any]:
        if "domain" in mapping and "engine" in mapping:
            domain = mapping["domain"]
            if isinstance(domain, str):
                mapping["domain"] = Domain.shipped(domain)
            else:
                template = template_of(domain["template"]) if "template" in domain else None
                mapping["domain"] = Domain.from_text(domain["pddl"], template=template)
        return mapping

    name, settings = json.loads(text, object_hook=with_domain)
    return assemble.preset_from(name, settings, program)


def fingerprint(preset: Preset) -> str:
    return hashlib.sha256(to_json(preset).encode()).hexdigest()[:16]


def _stage(stage: Stage, name_domain: NameDomain) -> assemble.Settings:
    engine = stage.engine
    optional = {
        "search": engine.search,
        "translate_options": list(engine.translate_options),
        "params": engine.params,
        "known_pushes_only": stage.known_pushes_only,
        "window": stage.window,
        "min_boxes": stage.min_boxes,
        "max_boxes": stage.max_boxes,
        "guidance": stage.guidance and asdict(stage.guidance),
    }
    settings = {"name": stage.name, **name_domain(stage.domain), "engine": engine.name}
    settings |= {key: value for key, value in optional.items() if value}
    if stage.pruning != ALL_RULES:
        settings["pruning"] = sorted(rule.value for rule in stage.pruning)
    return settings | _timing(stage)


def _timing(part: Round | Stage) -> assemble.Settings:
    timing = {"share": part.share} if part.share != 1 else {}
    return timing | ({"max_seconds": part.max_seconds} if part.max_seconds else {})
