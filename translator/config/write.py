"""A preset as plain data or as a file, standing alone: for bundles, tuning and other machines."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..formulations.domain import Domain
from ..support.disk import write_whole
from . import assemble, schema, yaml
from .model import ALL_RULES, Preset, Round, Stage

NameDomain = Callable[[Domain], Any]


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
    """Write a configuration with this one preset. Edited domains are saved beside it."""
    copies: dict[str, str] = {}

    def name_domain(domain: Domain) -> str:
        if not domain.is_edited:
            return domain.formulation.name
        name = copies.setdefault(domain.text, f"{path.stem}-domain-{len(copies) + 1}.pddl")
        write_whole(path.with_name(name), domain.text)
        return name

    header = "".join(f"# {line}\n" for line in comment.splitlines())
    write_whole(path, header + to_yaml(preset, name_domain, **top_level))


def to_yaml(preset: Preset, name_domain: NameDomain, **top_level: Any) -> str:
    data = {"version": schema.VERSION, "default": preset.name, **top_level}
    data["presets"] = {preset.name: settings_of(preset, name_domain)}
    return yaml.safe_dump(data, sort_keys=False, width=200, allow_unicode=True)


def to_json(preset: Preset) -> str:
    def name_domain(domain: Domain) -> object:
        return {"pddl": domain.text} if domain.is_edited else domain.formulation.name

    settings = settings_of(preset, name_domain) | {"time_limit": float(preset.time_limit)}
    settings.pop("description", None)
    return json.dumps([preset.name, settings], sort_keys=True)


def from_json(text: str, program: Path | None) -> Preset:
    def with_domain(mapping: dict[str, Any]) -> dict[str, Any]:
        if "domain" in mapping and "engine" in mapping:
            domain = mapping["domain"]
            is_shipped = isinstance(domain, str)
            mapping["domain"] = (
                Domain.shipped(domain) if is_shipped else Domain.from_text(domain["pddl"])
            )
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
        "guidance": stage.guidance and asdict(stage.guidance),
    }
    settings = {"name": stage.name, "domain": name_domain(stage.domain), "engine": engine.name}
    settings |= {key: value for key, value in optional.items() if value}
    if stage.pruning != ALL_RULES:
        settings["pruning"] = sorted(rule.value for rule in stage.pruning)
    return settings | _timing(stage)


def _timing(part: Round | Stage) -> assemble.Settings:
    timing = {"share": part.share} if part.share != 1 else {}
    return timing | ({"max_seconds": part.max_seconds} if part.max_seconds else {})
