"""Answers the workbench's requests. Each takes JSON, and answers with JSON."""

import base64
import json
import random
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from flask import Flask, Response, request, send_from_directory
from werkzeug.exceptions import HTTPException

from ..config.dump import files_of
from ..config.load import load_preset
from ..config.model import Preset
from ..deadlocks.detection import find_deadlock
from ..deadlocks.pruning import ALL_RULES
from ..errors import LevelError, SokobanError, UsageError
from ..formats.levels import xsb
from ..formats.levels.entry import Entry
from ..formats.levels.files import levels_in
from ..formulations import BUILTIN_DOMAINS
from ..formulations.builtin import DOMAIN_FOLDER
from ..game.generator import generate
from ..game.level import Level
from ..inspection import page
from ..inspection.check_domain.check import check_domain
from ..inspection.page import ASSETS
from ..inspection.replay.viewer import Replay
from ..pack.domain import packing_numbers
from ..planner.reproduce import plan_file
from ..solving.portfolio import available_cores
from ..support.stopping import StoppedError, stopping_when
from . import guard, inputs
from .collections import listed
from .connection import client_has_left
from .races import Races
from .wording import for_the_page

_MOST_AT_ONCE, _SECONDS, _HINT_SECONDS, _MOST_OPENED = 6, 30, 15, 2000

_Json = dict[str, Any]


class Workbench:
    """The Flask application, with the levels and the presets that it offers."""

    def __init__(self, entries: Sequence[Entry], presets: Mapping[str, Preset], token: str) -> None:
        self._levels, self._presets, self.races = listed(entries), dict(presets), Races()
        self._slots = threading.BoundedSemaphore(_MOST_AT_ONCE)
        self.app = app = Flask(__name__)
        app.config["MAX_CONTENT_LENGTH"] = inputs.MAX_REQUEST_BYTES
        app.json.sort_keys = False  # type: ignore[attr-defined]
        guard.protect(app, token)
        app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
        app.add_url_rule("/shared/<name>", "shared", lambda name: send_from_directory(ASSETS, name))
        app.add_url_rule("/api/<name>", "api", self._answer, methods=["POST"])
        app.register_error_handler(SokobanError, _refusal)
        app.register_error_handler(HTTPException, lambda e: ({"error": e.description}, e.code))

    def _answer(self, name: str) -> _Json | Response | tuple[_Json, int]:
        handlers: dict[str, tuple[Any, ...]] = {
            "start": (self._start,),
            "read": (_read, "name", "content", "symbols"),
            "generate": (_generate, "size", "boxes"),
            "pddl": (_pddl, "rows", "domain", "pruning"),
            "check": (_check, "domain"),
            "race": (self._race, "rows", "presets", "searches", "domain", "seconds", "pruning"),
            "stop": (self._stop, "id"),
            "hint": (self._hint, "rows"),
            "result": (self._result, "id"),
        }
        if name not in handlers:
            return {"error": f"there is no request {name!r}"}, 404
        handler, *wanted = handlers[name]
        try:
            # The body is read first, so that an upload that stalls holds no slot.
            arguments = inputs.fields(request.get_json(), *wanted)
        except RecursionError:
            raise UsageError("the request is nested too deeply") from None
        deadline, has_left = time.monotonic() + _SECONDS, client_has_left()
        if not self._slots.acquire(timeout=_SECONDS):
            return {"error": "the server is busy"}, 429
        try:
            with stopping_when(lambda: time.monotonic() > deadline or has_left()):
                answer: _Json | Response = handler(*arguments)
                return answer
        except StoppedError:
            raise UsageError(f"that takes more than the limit of {_SECONDS} s") from None
        finally:
            self._slots.release()

    def _start(self) -> _Json:
        example = DOMAIN_FOLDER / "examples" / "directions.pddl"
        texts = (file.read_text("utf-8") for file in (example, example.with_suffix(".pddl.jinja")))
        return {
            "levels": self._levels,
            "domains": {name: each.text for name, each in BUILTIN_DOMAINS.items()},
            "example": dict(zip(("text", "template"), texts, strict=True)),
            "presets": {
                name: preset.description
                for name, preset in self._presets.items()
                if not any(stage.planner.missing_package for stage in preset.stages())
            },
            "preset_domains": {
                name: list(dict.fromkeys(stage.domain.label for stage in preset.stages()))
                for name, preset in self._presets.items()
            },
            "cores": available_cores(),
        }

    def _race(
        self,
        rows: list[str],
        names: list[str],
        searches: list[str],
        domain: Any,
        seconds: float,
        pruning: bool,
    ) -> Response:
        chosen = inputs.domain_of(domain if searches else "step")
        presets = inputs.racers(self._presets, names, searches, chosen, seconds, pruning=pruning)
        return self._streamed(inputs.level_of(rows), presets)

    def _stop(self, key: str) -> _Json:
        self.races.stop(key)
        return {}

    def _hint(self, rows: list[str]) -> Response:
        preset = replace(load_preset(), shorten=(), time_limit=_HINT_SECONDS)
        return self._streamed(inputs.level_of(rows), [preset])

    def _streamed(self, level: Level, presets: list[Preset]) -> Response:
        def lines() -> Iterator[str]:
            with closing(self.races.run(level, presets)) as updates:
                yield from (json.dumps(item) + "\n" for item in updates)

        return Response(lines(), mimetype="application/x-ndjson")

    def _result(self, key: str) -> _Json:
        level, preset, result = self.races.finished(key)
        files = {"level.xsb": xsb.write(level, "From the workbench")}
        if (origin := result.origin) and origin.problem:
            files |= {
                "domain.pddl": origin.domain.info.standard_text,
                "problem.pddl": origin.problem,
            }
            files |= {"sas_plan": plan_file(origin.plan, result.cost)} if origin.plan else {}
        files |= files_of("config.yaml", preset, "Written by `sokoban-pddl serve`.")
        return {
            "replay": Replay(level, result).data() if result.solved else None,
            "files": files,
            "command": "sokoban-pddl solve level.xsb --config config.yaml",
        }


def _refusal(error: SokobanError) -> tuple[_Json, int]:
    """Answer with an error. A fault of the board has the `cells` at which it lies."""
    cells = {"cells": error.cells} if isinstance(error, LevelError) else {}
    return {"error": for_the_page(str(error)), **cells}, 400


def _read(name: str, content: str, symbols: str) -> _Json:
    """Return the levels of an uploaded file. Its `name` is used only in messages."""
    try:
        data = base64.b64decode(content, validate=True)
    except ValueError:
        raise UsageError("content: it must be base64") from None
    entries = levels_in(name, data, symbols or None)
    return {"levels": listed(entries[:_MOST_OPENED]), "count": len(entries)}


def _generate(size: int, boxes: int) -> _Json:
    return {"rows": generate(random.Random(), (size, size), boxes).rows()}


def _pddl(rows: list[str], given: Any, pruning: bool) -> _Json:
    level, domain = inputs.level_of(rows), inputs.domain_of(given)
    problem = domain.problem(level, ALL_RULES if pruning else frozenset())
    domain.require_readable(problem)
    deadlock = find_deadlock(level)
    overlays = page.board_overlays(level, packing_numbers(level))
    return overlays | {"problem": problem, "deadlock": deadlock and deadlock._asdict()}


def _check(given: Any) -> _Json:
    checked = check_domain(inputs.domain_of(given), time_limit=_SECONDS - 5)
    return {"verdict": checked.verdict, "text": for_the_page(str(checked))}
