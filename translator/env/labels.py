"""Keeps demonstrations in a .npz file, with a row of each array for each move."""

import json
import zipfile
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, groupby
from pathlib import Path

import numpy as np

from ..config.dump import fingerprint
from ..config.model import Preset
from ..errors import FileError, SokobanError
from ..formats import observation
from ..formats.solutions import lurd
from ..game.canonical import canonical_form
from ..game.distinct import SeenLevels
from ..game.level import Level
from ..game.rules import Action, replay, require_win
from ..solving.result import Result, Status
from ..support.disk import require_writable, whole_file
from ..support.locks import locked
from .demos import Demonstration
from .planes import planes

# The version is the archive's comment, so that the file has no array but those of the moves.
# Version 2 goes on with the options of the run, as a line of JSON.
_VERSION_1, _VERSION_2 = b"sokoban-pddl labels, version 1", b"sokoban-pddl labels, version 2"
_SECONDS_TO_WAIT_FOR_LOCK = 300

_Parts = list[list[Demonstration]]
"""The demonstrations of each file."""


class LabelFiles:
    """A file of labels, or the two files of a split. No level comes twice in them."""

    def __init__(
        self,
        paths: Sequence[Path],
        preset: Preset,
        *,
        replan: bool,
        split: tuple[float, int] | None,
    ) -> None:
        """Take what decides the labels. `split` is the test share with its seed."""
        self.paths, self._preset = paths, preset
        # More time or memory only adds levels, unless the preset spends it on shorter plans.
        seconds = preset.time_limit if preset.shorten or preset.is_anytime else None
        self._options = {
            "--config": fingerprint(
                replace(preset, time_limit=1, memory_limit=None, max_moves=None)
            ),
            "--time-limit": seconds,
            "--max-moves": preset.max_moves,
            "--replan": replan,
            "--test-share": split and split[0],
            "--seed": split and split[1],
        }
        for path in paths:
            require_writable(path)

    def read(self, boards: Mapping[int, Level], planned: Container[int] = ()) -> _Parts:
        """Return what each file holds. Raises `FileError` if these boards cannot be added.

        `planned` has the numbers of the levels that have no stored solution to use.
        """
        return [
            self._fitting(path, boards, planned) if path.exists() else [] for path in self.paths
        ]

    def add(self, parts: _Parts) -> _Parts:
        """Merge demonstrations into the files, as they are now, and return all that they hold."""
        boards = {demo.number: demo.level for part in parts for demo in part}
        with locked(self.paths[0].resolve().parent, self.paths[0], _SECONDS_TO_WAIT_FOR_LOCK):
            try:
                held = self.read(boards)
            except FileError as error:  # another run has written something else meanwhile
                spare = self._set_aside(parts)
                raise FileError(f"{error}. This run's labels are in {spare}") from None
            seen = SeenLevels()
            for demo in (demo for old in held for demo in old):
                seen.add(demo.level)
            for path, old, part in zip(self.paths, held, parts, strict=True):
                lengths = {demo.number: len(demo.result.actions) for demo in old}
                # A solution that is stored with a level may have been shortened since.
                new = {
                    demo.number: demo
                    for demo in part
                    if seen.add(demo.level)
                    or len(demo.result.actions) < lengths.get(demo.number, 0)
                }
                if new:
                    old[:] = [*(demo for demo in old if demo.number not in new), *new.values()]
                    self._write(path, old)
        return held

    def _set_aside(self, parts: _Parts) -> str:
        """Write the demonstrations under new names, and return those."""
        names = []
        for path, part in zip(self.paths, parts, strict=True):
            if part:
                others = (path.with_stem(f"{path.stem}.{number}") for number in count(2))
                names.append(next(other for other in others if not other.exists()))
                self._write(names[-1], part)
        return " and ".join(map(str, names))

    def _fitting(
        self, path: Path, boards: Mapping[int, Level], planned: Container[int]
    ) -> list[Demonstration]:
        """Return a file's demonstrations, if they are of these boards and of this run's options."""
        demos, options = _read(path)
        for number, level, _ in demos:
            if number in boards and canonical_form(level) != canonical_form(boards[number]):
                raise FileError(f"{path} has another board as level {number}. Choose another name")
        if options is None:
            other = self._option_belied_by(demos, planned)
        else:
            other = next((k for k, v in self._options.items() if options.get(k) != v), None)
        if other:
            raise FileError(
                f"{path} was labelled with other options, such as {other}. Give the same ones "
                "to add to it, or choose another name"
            )
        return demos

    def _option_belied_by(self, demos: list[Demonstration], planned: Container[int]) -> str | None:
        """Return an option that must have been another, for a file that does not record them."""
        limit = self._preset.max_moves
        if limit is not None and any(len(demo.result.actions) > limit for demo in demos):
            return "--max-moves"
        is_unproved = any(demo.number in planned and not demo.result.optimal for demo in demos)
        return "--config" if is_unproved and self._preset.promise == "moves" else None

    def _write(self, path: Path, demos: Iterable[Demonstration]) -> None:
        ordered = sorted(demos, key=lambda demo: demo.number)
        rows, columns = map(max, zip(*(demo.level.shape for demo in ordered), strict=True))
        lengths = [len(demo.result.actions) for demo in ordered]
        observations = [
            planes(level, [move.before for move in replay(level, result.actions)], (rows, columns))
            for _, level, result in ordered
        ]
        with whole_file(path) as draft, draft.open("w+b") as file:
            np.savez_compressed(
                file,
                observations=np.concatenate(observations),
                actions=np.concatenate([demo.result.actions for demo in ordered]),
                moves_to_go=np.concatenate([np.arange(length, 0, -1) for length in lengths]),
                optimal=np.repeat([demo.result.optimal for demo in ordered], lengths),
                level=np.repeat([demo.number for demo in ordered], lengths),
            )
            with zipfile.ZipFile(file, "a") as archive:
                archive.comment = b"\n".join([_VERSION_2, json.dumps(self._options).encode()])


def _read(path: Path) -> tuple[list[Demonstration], Mapping[str, object] | None]:
    """Return a file's demonstrations, each replayed to a win, and its options if it has them."""
    try:
        with np.load(path) as arrays:
            version, _, options = arrays.zip.comment.partition(b"\n")
            if version not in (_VERSION_1, _VERSION_2):
                raise FileError("it was not written by this version of the command demos")
            numbers, observations, actions, optimal = (
                arrays[name] for name in ("level", "observations", "actions", "optimal")
            )
        demos = []
        for number, group in groupby(range(len(numbers)), numbers.__getitem__):
            rows = list(group)
            level = observation.level_of(observations[rows[0]])
            moves = require_win(level, replay(level, map(Action, actions[rows])))
            result = Result(Status.SOLVED, lurd.write(moves), bool(optimal[rows[0]]))
            demos.append(Demonstration(int(number), level, result))
        return demos, dict(json.loads(options)) if options else None
    except Exception as error:  # noqa: BLE001 - numpy and zipfile raise errors of many kinds
        cause = error if isinstance(error, SokobanError) else "it is no readable .npz file"
        raise FileError(f"cannot add to {path}: {cause}. Choose another name") from None
