"""Runs Festival, the dedicated solver that is our peer on classic levels."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from translator.game.level import Level

from .tools import on_levels

# It crashes when it is given 10.
_ITS_OWN_LIMIT = 60


class Solved(NamedTuple):
    level: Level
    seconds: float
    solution: str


def as_engine(program: Path) -> tuple[str, ...]:
    """The options that make it an engine of `solve` or `compare`, on one core."""
    options = f"-cores 1 -time {_ITS_OWN_LIMIT} -out_dir ."
    command = f"{shlex.quote(str(program.absolute()))} {{level}} {options}"
    return "--command", command, "--plan-file", "solutions.sok"


def solutions(program: Path, levels: Sequence[Level], limit: int) -> list[Solved]:
    """Those found within the limit, two levels at a time with a core for each."""
    words = "-m", "translator", "solve", "-", "--json", "--time-limit", limit, "--jobs", 2
    wins = on_levels(levels, *words, *as_engine(program)).wins()
    return [Solved(levels[r["level"] - 1], r["seconds"], r["solution"]) for r in wins]
