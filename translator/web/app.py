"""Answers the workbench's requests. Each takes JSON, and answers with JSON."""

import base64
import json
import random
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from flask import Flask, Response, request, send_from_directory
from werkzeug.exceptions import HTTPException

from ..config.model import Preset
from ..config.resolve import unknown_preset
from ..errors import LevelError, SokobanError, UsageError
from ..formats.levels.files import levels_in
from ..formulations import BUILTIN_DOMAINS
from ..formulations.builtin import DOMAIN_FOLDER
from ..game.generator import generate
from ..inspection.check_domain.check import check_loaded
from ..inspection.page import ASSETS
from ..solving.portfolio import available_cores
from ..support.stopping import StoppedError, stopping_when
from . import guard, inputs, racers, uploads
from .connection import client_has_left
from .races import Racer, Races
from .subject import Subject
from .view import view_of
from .wording import fault_of

_MOST_AT_ONCE, _SECONDS, _MOST_OPENED = 6, 30, 2000
_MOST_CELLS_CHECKED = 200  # on a larger level, the check's few states would take all of its time

_Json = dict[str, Any]


class Workbench:
    """The Flask application, with the collection and the presets that it offers."""

    def __init__(self, collection: _Json | None, presets: Mapping[str, Preset], token: str) -> None:
        self._collection, self._presets, self.races = collection, dict(presets), Races()
        self._slots = threading.BoundedSemaphore(_MOST_AT_ONCE)
        self.app = app = Flask(__name__)
        app.config["MAX_CONTENT_LENGTH"] = inputs.MAX_REQUEST_BYTES
        app.json.sort_keys = False  # type: ignore[attr-defined]
        guard.protect(app, token)
        app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
        app.add_url_rule("/shared/<name>", "shared", lambda name: send_from_directory(ASSETS, name))
        app.add_url_rule("/api/<name>", "api", self._answer, methods=["POST"])
        app.register_error_handler(SokobanError, lambda error: (fault_of(error), 400))
        app.register_error_handler(HTTPException, lambda e: ({"error": e.description}, e.code))

    def _answer(self, name: str) -> _Json | Response | tuple[_Json, int]:
        handlers: dict[str, tuple[Any, ...]] = {
            "start": (self._start,),
            "read": (_read, "name", "content", "symbols", "as_levels"),
            "generate": (_generate, "size", "boxes"),
            "view": (lambda subject, order: view_of(subject, has_order=order), "subject", "order"),
            "check": (_check, "subject"),
            "solve": (self._solve, "subject", "any_domain"),
            "race": (self._race, "subject", "presets", "searches", "seconds"),
            "stop": (self._stop, "id"),
            "result": (lambda key: self.races.finished(key).details(), "id"),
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
        usable = {
            name: {
                "description": preset.description,
                "domains": list(dict.fromkeys(stage.domain.label for stage in preset.stages())),
            }
            for name, preset in self._presets.items()
            if not any(stage.planner.missing_package for stage in preset.stages())
        }
        return {
            "collection": self._collection,
            "domains": {name: each.text for name, each in BUILTIN_DOMAINS.items()},
            "examples": _examples(),
            "presets": usable,
            "cores": available_cores(),
        }

    def _solve(self, subject: Subject, any_domain: bool) -> Response:
        return self._streamed(subject, [racers.solver(subject, in_any_domain=any_domain)])

    def _race(
        self, subject: Subject, names: list[str], searches: list[str], seconds: float
    ) -> Response:
        if not 0 < len(names) + len(searches) <= inputs.MAX_RACERS:
            most = inputs.MAX_RACERS
            raise UsageError(f"tick presets or type searches: a race takes from 1 to {most}")
        entries: list[Racer] = []
        for place, text in enumerate([*names, *searches]):
            try:
                make = self._named_racer if place < len(names) else racers.typed_racer
                entries.append(replace(make(subject, text), time_limit=seconds))
            except SokobanError as error:
                entries.append(error)
        return self._streamed(subject, entries)

    def _named_racer(self, subject: Subject, name: str) -> Preset:
        if name not in self._presets:
            raise UsageError(unknown_preset(name, list(self._presets)))
        return racers.racer(subject, self._presets[name])

    def _stop(self, key: str) -> _Json:
        self.races.stop(key)
        return {}

    def _streamed(self, subject: Subject, entries: list[Racer]) -> Response:
        _ = subject.problem  # a fault of the level or of the PDDL refuses the whole request

        def lines() -> Iterator[str]:
            with closing(self.races.run(subject, entries)) as updates:
                yield from (json.dumps(item) + "\n" for item in updates)

        return Response(lines(), mimetype="application/x-ndjson")


def _examples() -> list[_Json]:
    """Return the example domains, each with its template or its problem."""
    folder = DOMAIN_FOLDER / "examples"
    pairs = {"directions (an example)": ("directions.pddl", "directions.pddl.jinja")}
    for variant in sorted(file.parent.name for file in folder.glob("*/domain.pddl")):
        pairs[f"{variant} (a variant)"] = f"{variant}/domain.pddl", f"{variant}/problem.pddl"
    return [
        {
            "name": name,
            "text": (folder / domain).read_text("utf-8"),
            "second": (folder / second).read_text("utf-8"),
            "isVariant": second.endswith(".pddl"),
        }
        for name, (domain, second) in pairs.items()
    ]


def _read(name: str, content: str, symbols: str, as_levels: bool) -> _Json:
    """Return the PDDL or the levels of an uploaded file. Its `name` is used only in messages."""
    try:
        data = base64.b64decode(content, validate=True)
    except ValueError:
        raise UsageError("content: it must be base64") from None
    if not as_levels and (pddl := uploads.pddl_in(name, data)):
        return pddl
    entries = levels_in(name, data, symbols or None)
    return uploads.collection(name, entries[:_MOST_OPENED]) | {"count": len(entries)}


def _generate(size: int, boxes: int) -> _Json:
    return {"rows": generate(random.Random(), (size, size), boxes).rows()}


def _check(subject: Subject) -> _Json:
    """Check the domain against Sokoban's rules, on the usual boards and on the subject's level."""
    level = None
    with suppress(LevelError):  # a drawing that is no level yet does not hold up the check
        level = None if subject.is_given else subject.start
    level = level if level and len(level.floor) <= _MOST_CELLS_CHECKED else None
    checked = check_loaded(subject.domain, time.monotonic() + _SECONDS - 5, level=level)
    names = "verdict", "summary", "witness", "diff", "warnings", "replay"
    mended = {"text": checked.mended_domain, "second": checked.mended_problem}
    return {name: getattr(checked, name) for name in names} | {
        "mended": {key: text for key, text in mended.items() if text},
        "hasLevel": bool(level) or subject.is_given,
    }
