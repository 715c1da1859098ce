"""Has a worker do work other than planning, where limits on time and memory can stop it.

Each function raises `PddlError` for bad input. The translator that they use is the stock one.
"""

import time
from collections.abc import Sequence
from functools import cache
from threading import Event
from typing import Any

from ..errors import Advice, PddlError
from ..support import ROOT
from ..support.by_name import find
from ..support.stopping import checkpoint
from .backends.fast_path import FastPath
from .grounding import GroundTask
from .installation import import_root
from .limits import Limits
from .process.run import run_in_worker
from .process.worker.protocol import Request
from .result import Termination
from .sas_task import SasTask

MEMORY_MB = 2000
IS_WORKER = Event()
"""A worker sets this before it calls a function of ours."""


class PastLimitError(PddlError):
    """The work was stopped at its limit on time or on memory."""


def parse(domain: str, problem: str | None) -> None:
    """Have the translator parse a domain and any problem, only to hear whether it can."""
    _call("parsing", 60, "parse", domain=domain, problem=problem)


def ground(domain: str, problem: str) -> GroundTask:
    """Return the task as the translator grounds it."""
    answer = _call("grounding", 120, "ground", domain=domain, problem=problem)
    return GroundTask(answer)


def translate(domain: str, problem: str, options: Sequence[str]) -> SasTask:
    """Return the task as the search is given it."""
    task = {"domain": domain, "problem": problem, "options": options}
    return SasTask(_call("translating", 120, "translate", **task))


def call(
    function: str,
    arguments: Sequence[object],
    packages: Sequence[str],
    activity: str = "running it",
    limits: tuple[float, int | None] = (10, MEMORY_MB),
) -> Any:
    """Return what a function of ours, such as `pack.domain:main`, returns for these arguments.

    The arguments and the result must fit JSON. The function may import the packages, and gets so
    many seconds and megabytes. If this process is a worker, its own limits hold.
    """
    if IS_WORKER.is_set():
        return find(function)(*arguments)
    seconds, memory_mb = limits
    paths, folder = _import_roots(tuple(packages)), str(ROOT / "translator")
    request = {"folder": folder, "paths": paths, "name": function, "arguments": arguments}
    answer = _call(activity, seconds, "call", memory_mb, **request)
    if "error" in answer:
        raise PddlError(answer["error"], advice=Advice.__members__.get(answer["advice"]))
    return answer["result"]


@cache
def _import_roots(packages: tuple[str, ...]) -> list[str]:
    return [str(import_root(name)) for name in packages]


def _call(
    activity: str,
    seconds: float,
    function: str,
    memory_mb: int | None = MEMORY_MB,
    /,
    **arguments: Any,
) -> Any:
    request = Request(
        module="translator_calls",
        function=function,
        arguments=arguments,
        memory_mb=memory_mb,
        folder=None,
        keep=False,
    )
    limits = Limits(time.monotonic() + seconds)
    result = run_in_worker(FastPath.worker_kind, request, limits, lambda _: checkpoint())
    if result.termination is Termination.FAILED:
        raise PddlError(f"{activity} failed: {result.message}")
    if result.termination is not Termination.FINISHED:
        is_memory = result.termination is Termination.OUT_OF_MEMORY
        limit = f"{memory_mb} MB" if is_memory else f"{seconds:.3g} s"
        raise PastLimitError(f"{activity} failed: it is past the limit of {limit}")
    return result.answer
