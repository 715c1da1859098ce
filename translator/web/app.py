"""Answers the workbench's requests. Each takes JSON, and answers with JSON."""

import base64
import json
import random
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from flask import Flask, Response, request, send_from_directory
from werkzeug.exceptions import HTTPException

from ..config.domains import require_readable
from ..config.dump import files_of
from ..config.model import Preset
from ..deadlocks.detection import find_deadlock
from ..deadlocks.pruning import ALL_RULES
from ..errors import LevelError, SokobanError, UsageError
from ..formats.levels import xsb
from ..formats.levels.entry import Entry
from ..formats.levels.files import levels_in
from ..formulations import BUILTIN_DOMAINS
from ..formulations.builtin import DOMAIN_FOLDER
from ..formulations.pack.domain import packing_numbers
from ..game.generator import generate
from ..game.level import Level
from ..inspection import page
from ..inspection.check_domain.check import check_domain
from ..inspection.page import ASSETS
from ..inspection.replay.viewer import Replay
from ..planner.reproduce import plan_file
from ..solving.portfolio import available_cores
from ..support.stopping import StoppedError, stopping_when
from . import guard, inputs
from .races import Races

_MOST_AT_ONCE, _SECONDS, _HINT_SECONDS, _MOST_OPENED = 6, 30, 15, 2000

_Json = dict[str, Any]


class Workbench:
    """The Flask application, with the levels and the presets that it offers."""

    def __init__(self, entries: Sequence[Entry], presets: dict[str, Preset], token: str) -> None:
        self._entries, self._presets, self.races = entries, presets, Races()
        self._slots = threading.BoundedSemaphore(_MOST_AT_ONCE)
        self.app = app = Flask(__name__)
        app.config["MAX_CONTENT_LENGTH"] = inputs.MAX_REQUEST_BYTES
        app.json.sort_keys = False  # type: ignore[attr-defined]
        guard.protect(app, token)
        app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
        app.add_url_rule("/shared/<name>", "shared", lambda name: send_from_directory(ASSETS, name))
        app.add_url_rule("/api/<name>", "api", self._answer, methods=["POST"])
        app.register_error_handler(SokobanError, lambda error: ({"error": str(error)}, 400))
        app.register_error_handler(HTTPException, lambda e: ({"error": e.description}, e.code))

    def _answer(self, name: str) -> _Json | Response | tuple[_Json, int]:
        handlers: dict[str, tuple[Any, ...]] = {
            "start": (self._start,),
            "read": (_read, "name", "content", "symbols"),
            "generate": (_generate, "size", "boxes"),
            "pddl": (_pddl, "rows", "domain", "pruning"),
            "check": (_check, "domain"),
            "race": (self._race, "rows", "presets", "searches", "domain", "seconds"),
            "hint": (self._hint, "rows"),
            "result": (self._result, "id"),
        }
        if name not in handlers:
            return {"error": f"there is no request {name!r}"}, 404
        handler, *wanted = handlers[name]
        deadline = time.monotonic() + _SECONDS
        if not self._slots.acquire(timeout=_SECONDS):
            return {"error": "the server is busy"}, 429
        try:
            with stopping_when(lambda: time.monotonic() > deadline):
                answer: _Json | Response = handler(*inputs.fields(request.get_json(), *wanted))
                return answer
        except StoppedError:
            raise UsageError(f"that takes more than the limit of {_SECONDS} s") from None
        except RecursionError:
            raise UsageError("the request is nested too deeply") from None
        finally:
            self._slots.release()

    def _start(self) -> _Json:
        example = DOMAIN_FOLDER / "examples" / "directions.pddl"
        texts = (file.read_text("utf-8") for file in (example, example.with_suffix(".pddl.jinja")))
        return {
            "levels": _listed(self._entries),
            "domains": {name: each.text for name, each in BUILTIN_DOMAINS.items()},
            "example": dict(zip(("text", "template"), texts, strict=True)),
            "presets": {
                name: preset.description
                for name, preset in self._presets.items()
                if not any(stage.planner.missing_package for stage in preset.stages())
            },
            "cores": available_cores(),
        }

    def _race(
        self, rows: list[str], names: list[str], searches: list[str], domain: Any, seconds: float
    ) -> Response:
        chosen = inputs.domain_of(domain if searches else "step")
        presets = inputs.racers(self._presets, names, searches, chosen, seconds)
        return self._streamed(inputs.level_of(rows), presets)

    def _hint(self, rows: list[str]) -> Response:
        preset = replace(self._presets["auto"], shorten=(), time_limit=_HINT_SECONDS)
        return self._streamed(inputs.level_of(rows), [preset])

    def _streamed(self, level: Level, presets: list[Preset]) -> Response:
        def lines() -> Iterator[str]:
            with closing(self.races.run(level, presets)) as updates:
                yield from (json.dumps(item) + "\n" for item in updates)

        return Response(lines(), mimetype="application/x-ndjson")

    def _result(self, key: str) -> _Json:
        level, preset, result = self.races.finished(key)
        files = {"level.xsb": xsb.write(level, "From the workbench")}
        if origin := result.origin:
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


def _listed(entries: Sequence[Entry]) -> list[_Json]:
    def board(entry: Entry) -> _Json:
        try:
            return {"rows": [row.replace("-", " ") for row in xsb.rows_of(entry.level())]}
        except LevelError as error:
            return {"error": str(error)}

    return [{"name": entry.name} | board(entry) for entry in entries]


def _read(name: str, content: str, symbols: str) -> _Json:
    """Return the levels of an uploaded file. Its `name` is used only in messages."""
    try:
        data = base64.b64decode(content, validate=True)
    except ValueError:
        raise UsageError("content: it must be base64") from None
    entries = levels_in(name, data, symbols or None)
    return {"levels": _listed(entries[:_MOST_OPENED]), "count": len(entries)}


def _generate(size: int, boxes: int) -> _Json:
    return {"rows": generate(random.Random(), (size, size), boxes).rows()}


def _pddl(rows: list[str], given: Any, pruning: bool) -> _Json:
    level, domain = inputs.level_of(rows), inputs.domain_of(given)
    problem = domain.problem(level, ALL_RULES if pruning else frozenset())
    require_readable(domain, problem)
    deadlock = find_deadlock(level)
    overlays = page.board_overlays(level, packing_numbers(level))
    # The route has always called the deadlock "hopeless", and clients may rely on that.
    return overlays | {"problem": problem, "hopeless": deadlock and deadlock._asdict()}


def _check(given: Any) -> _Json:
    checked = check_domain(inputs.domain_of(given), time_limit=_SECONDS - 5)
    return {"passed": checked.passed, "text": str(checked)}
