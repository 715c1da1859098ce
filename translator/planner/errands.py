"""Asks a worker for something other than a plan. Each raises `PddlError` for bad input."""

import time
from collections.abc import Sequence
from typing import Any

from ..errors import PddlError
from ..support.stopping import checkpoint
from .grounding import GroundTask
from .limits import Limits
from .outcome import Ending
from .run import run
from .worker.protocol import FAST_PATH, Request

_MEMORY_MB = 2000
_SECONDS = {"render": 10, "parse": 60, "ground": 120, "translate": 120}


def render(template: str, variables: dict[str, Any]) -> str:
    """In Jinja's sandbox."""
    return str(_ask("render", "", template, variables=variables))


def parse(domain: str, problem: str) -> None:
    _ask("parse", domain, problem, options=[])


def ground(domain: str, problem: str) -> GroundTask:
    return GroundTask(_ask("ground", domain, problem, options=[]))


def translate(domain: str, problem: str, options: Sequence[str]) -> dict[str, Any]:
    """The values of each of the search program's `variables`, and counts of the rest."""
    return dict(_ask("translate", domain, problem, options=list(options)))


def _ask(errand: str, domain: str, problem: str, **settings: Any) -> Any:
    request = Request(
        engine=FAST_PATH,
        domain=domain,
        problem=problem,
        settings={"errand": errand, **settings},
        anytime=False,
        memory_mb=_MEMORY_MB,
        folder=None,
        keep=False,
    )
    limits = Limits(time.monotonic() + _SECONDS[errand])
    outcome = run(FAST_PATH, request, limits, lambda _: checkpoint())
    if outcome.ending is not Ending.FINISHED:
        limit = f"it is past the limit of {_SECONDS[errand]} s and {_MEMORY_MB} MB"
        raise PddlError(f"the attempt to {errand} it failed: {outcome.message or limit}")
    return outcome.answer
