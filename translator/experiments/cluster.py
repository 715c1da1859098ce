"""Runs trials on Dask's workers, which have the project installed but none of the user's files."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import fields
from functools import lru_cache
from itertools import islice
from typing import Any

from ..config.dump import from_json, to_json
from ..config.load import load_configuration
from ..config.model import Preset
from ..errors import ClusterError, SokobanError
from ..formulations.domain import Text
from ..game.level import Level
from ..solving.portfolio import RunOptions, run_preset
from ..solving.preflight import check_preset, warm_up
from ..support import packages
from ..user_pddl.given_task import GivenTask
from ..user_pddl.own_rules import task_for
from ..user_pddl.problem_file import task_of
from ..user_pddl.task_solving import run_task
from . import records
from .records import Record, versions
from .runner import Deliver, Trial, Workers, refusal_keys, run_trial

_CONNECT_SECONDS = 5
_SECONDS_WITHOUT_WORKERS = 30
_TRIALS_QUEUED_PER_THREAD = 8


def dask_workers(address: str) -> Workers:
    """Return workers that run trials on the Dask scheduler at this address.

    A preset that cannot start gets a record for each level that says so.
    """
    distributed = packages.require("distributed", "dask")

    def run(presets: Sequence[Preset], trials: Iterator[Trial], deliver: Deliver) -> None:
        for logger in ("distributed", "distributed.client"):
            logging.getLogger(logger).setLevel(logging.CRITICAL)  # we report failures ourselves
        try:
            client = distributed.Client(address, timeout=_CONNECT_SECONDS)
        except (OSError, ValueError, RuntimeError) as error:
            raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            _Dispatcher(distributed, client, presets, deliver).run(trials)
        except (OSError, CancelledError, distributed.KilledWorker) as error:
            raise ClusterError(
                f"the cluster at {address} failed: {str(error) or type(error).__name__}. The "
                "finished records are kept, and the same command goes on from them"
            ) from None
        finally:
            with suppress(OSError):
                client.close()

    return run


def _portable_task() -> Callable[[str, tuple[Any, ...]], Record]:
    """Return the function to submit. It is nested, so that Dask sends its code and not its name."""

    def solve_level(preset: str, level: tuple[Any, ...]) -> Record:
        try:
            remote = __import__("sokoban_pddl.translator.experiments.cluster", fromlist=["*"])
        except ImportError as error:
            return {"failure": f"sokoban-pddl is not installed there ({error})"}
        return dict(remote.solve_on_worker(preset, level))

    return solve_level


class _Dispatcher:
    """Keeps Dask's workers supplied with trials, and delivers each answer once."""

    def __init__(self, dask: Any, client: Any, presets: Sequence[Preset], deliver: Deliver) -> None:
        self._dask, self._client, self._deliver = dask, client, deliver
        self._texts = {preset.name: to_json(preset) for preset in presets}
        self._task = _portable_task()
        self._pending: dict[Any, tuple[Preset, Record]] = {}
        self._threads = 0
        self._counted_at = -float("inf")
        self._had_workers_at = time.monotonic()

    def run(self, trials: Iterator[Trial]) -> None:
        while True:
            self._count_threads()
            room = max(1, self._threads) * _TRIALS_QUEUED_PER_THREAD - len(self._pending)
            batch = list(islice(trials, max(0, room)))
            if not batch and not self._pending:
                return
            for trial in batch:
                self._submit(trial)
            with suppress(TimeoutError, self._dask.TimeoutError):
                self._collect()

    def _submit(self, trial: Trial) -> None:
        level = trial.entry.level_if_valid()
        task = task_for(*trial) if level else task_of(trial.entry)
        if task:
            plain: tuple[Any, ...] = task.text, task.source, *task.problem_file
        elif level:
            plain = tuple(getattr(level, field.name) for field in fields(level))
        else:
            self._deliver(trial.preset, run_trial(trial, RunOptions(cores=1)))
            return
        future = self._client.submit(self._task, self._texts[trial.preset.name], plain, pure=False)
        self._pending[future] = trial.preset, records.level_keys(trial.entry, level)

    def _collect(self) -> None:
        if not self._pending:
            return
        for future in self._dask.wait(list(self._pending), 1, "FIRST_COMPLETED").done:
            # This times out if the worker died with the answer, which is then worked out again.
            answer = future.result(1)
            if "failure" in answer:
                raise ClusterError(f"a Dask worker cannot do the work: {answer['failure']}")
            preset, about = self._pending.pop(future)
            self._deliver(preset, about | answer)

    def _count_threads(self) -> None:
        now = time.monotonic()
        if now - self._counted_at < 1:
            return
        if self._client.status != "running":
            raise OSError("the scheduler has gone")
        self._threads, self._counted_at = sum(self._client.nthreads().values()), now
        if self._threads:
            self._had_workers_at = now
        elif now - self._had_workers_at > _SECONDS_WITHOUT_WORKERS:
            raise OSError(f"it has had no worker for {_SECONDS_WITHOUT_WORKERS} s")


def solve_on_worker(preset_json: str, parts: tuple[Any, ...]) -> Record:
    """Solve a level's fields or a task's texts, and return plain data, even for an error."""
    try:
        preset = _preset(preset_json)
        warm_up(preset)
        # Dask counts a core for each of a worker's threads.
        options = RunOptions(cores=1)
        if isinstance(parts[0], str):
            result = run_task(GivenTask.of(Text(*parts[:2]), Text(*parts[2:])), preset, options)
        else:
            result = run_preset(Level(*parts), preset, options)
    except SokobanError as error:
        return refusal_keys(str(error))
    return result.as_dict() | {"versions": versions()}


@lru_cache(maxsize=32)
def _preset(text: str) -> Preset:
    preset = from_json(text, load_configuration().fast_downward)
    check_preset(preset)
    return preset
