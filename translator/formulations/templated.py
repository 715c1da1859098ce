"""Any domain in which an action is one move, with a Jinja template for its problems."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..errors import PddlError
from ..game.level import Level, cell_name
from ..game.rules import Action
from .base import Formulation
from .layout import METRIC
from .outline import Outline


@dataclass(frozen=True)
class Template:
    text: str
    source: str = field(compare=False)
    render: Callable[[str, dict[str, Any]], str] = field(compare=False)


@dataclass(frozen=True)
class Templated(Formulation):
    domain_text: str
    template: Template

    def problem(self, level: Level) -> str:
        outline = Outline.of(self.domain_text)
        try:
            problem = self.template.render(self.template.text, _variables(level, outline.name))
        except PddlError as error:
            raise PddlError(f"{self.template.source}, {error}") from None
        return _with_metric(problem) if outline.has_costs else problem


def _variables(level: Level, domain: str) -> dict[str, Any]:
    return {
        "cells": [cell_name(cell) for cell in sorted(level.floor)],
        "boxes": [cell_name(cell) for cell in sorted(level.boxes)],
        "targets": [cell_name(cell) for cell in sorted(level.targets)],
        "player": cell_name(level.player),
        "steps": [
            (cell_name(cell), cell_name(way.ahead_of(cell)), way.name.lower())
            for cell in sorted(level.floor)
            for way in Action
            if way.ahead_of(cell) in level.floor
        ],
        "domain": domain,
    }


def _with_metric(problem: str) -> str:
    """Without one, a planner takes every action to cost 1."""
    code = re.sub(r";.*", lambda comment: " " * len(comment[0]), problem).lower()
    init, end = re.search(r"\(\s*:init\b", code), code.rfind(")")
    if not init or end < init.end():
        return problem
    zero = "" if re.search(r"=\s*\(\s*total-cost", code) else " (= (total-cost) 0)"
    metric = "" if ":metric" in code else f"\n  (:metric {METRIC})"
    return problem[: init.end()] + zero + problem[init.end() : end] + metric + problem[end:]
