"""Has a worker do work other than planning, where limits on time and memory can stop it.

Each function raises `PddlError` for bad input. The translator that they use is the stock one.
"""

import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import PddlError
from ..support.stopping import checkpoint
from .backends.fast_path import FastPath
from .grounding import GroundTask
from .installation import import_root
from .limits import Limits
from .process.run import run_in_worker
from .process.worker.protocol import Request
from .result import Termination

_MEMORY_MB = 2000


def parse(domain: str, problem: str | None) -> None:
    """Have the translator parse a domain and any problem, only to hear whether it can."""
    _call("parsing", 60, "parse", domain=domain, problem=problem)


def ground(domain: str, problem: str) -> GroundTask:
    """Return the task as the translator grounds it."""
    answer = _call("grounding", 120, "ground", domain=domain, problem=problem)
    return GroundTask(answer)


def translate(domain: str, problem: str, options: Sequence[str]) -> dict[str, Any]:
    """Return the values of each SAS+ variable, and the numbers of operators and of axioms."""
    task = {"domain": domain, "problem": problem, "options": options}
    return dict(_call("translating", 120, "translate", **task))


def run_script(script: Path, packages: Sequence[str], *arguments: object) -> Any:
    """Return what the script's `main` returns for these arguments. It may import the packages."""
    call = {"script": str(script), "paths": _import_roots(tuple(packages)), "arguments": arguments}
    return _call("running it", 10, "run_script", **call)


@cache
def _import_roots(packages: tuple[str, ...]) -> list[str]:
    return [str(import_root(name)) for name in packages]


def _call(activity: str, seconds: float, function: str, /, **arguments: Any) -> Any:
    request = Request(
        module="translator_calls",
        function=function,
        arguments=arguments,
        memory_mb=_MEMORY_MB,
        folder=None,
        keep=False,
    )
    limits = Limits(time.monotonic() + seconds)
    result = run_in_worker(FastPath.worker_kind, request, limits, lambda _: checkpoint())
    if result.termination is not Termination.FINISHED:
        limit = f"it is past the limit of {seconds} s and {_MEMORY_MB} MB"
        raise PddlError(f"{activity} failed: {result.message or limit}")
    return result.answer
