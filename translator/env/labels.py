"""Keeps demonstrations in a .npz file, with a row of each array for each move."""

import zipfile
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from ..errors import FileError, SokobanError
from ..formats import observation
from ..formats.levels.entry import Entry
from ..formats.solutions import lurd
from ..game.canonical import canonical_form
from ..game.rules import Action, replay, require_win
from ..solving.result import Result, Status
from ..support.disk import require_writable, whole_file
from .demos import Demonstration
from .planes import planes

# The version is the archive's comment, so that the file has no array but those of the moves.
_VERSION = b"sokoban-pddl labels, version 1"


def write(path: Path, demos: Iterable[Demonstration]) -> None:
    """Write the demonstrations in the order of their levels."""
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
            archive.comment = _VERSION


def resumed(path: Path, entries: Sequence[Entry]) -> list[Demonstration]:
    """Return what the file holds already. Raises `FileError` if the entries cannot be added."""
    require_writable(path)
    if not path.exists():
        return []
    demos, by_number = _read(path), {entry.number: entry for entry in entries}
    for number, level, _ in demos:
        if number in by_number and canonical_form(level) != canonical_form(
            by_number[number].level()
        ):
            raise FileError(f"{path} has another board as level {number}. Choose another name")
    return demos


def _read(path: Path) -> list[Demonstration]:
    """Return the demonstrations in a file that `write` wrote. Each is replayed to a win."""
    try:
        with np.load(path) as arrays:
            if arrays.zip.comment != _VERSION:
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
    except Exception as error:  # noqa: BLE001 - numpy and zipfile raise errors of many kinds
        cause = error if isinstance(error, SokobanError) else "it is no readable .npz file"
        raise FileError(f"cannot add to {path}: {cause}. Choose another name") from None
    return demos
