"""Reads the drawing of a level that stands at the top of each problem that we write."""

import re
from collections.abc import Callable

from ...deadlocks.pruning import ALL_RULES, PruningRule
from ...errors import FileError, LevelError
from ...game.level import Level
from . import xsb

_DRAWN_ROW = re.compile(r"^; *r\d+(?: (.*))?$", re.MULTILINE)
# A problem is unedited with this comment or without it.
_PRUNING_NOTE = re.compile(
    r"; This problem allows less than the game does\.\n; Pruned by [-a-z, ]+\.\n\n"
)


def drawn_level(problem: str) -> Level | None:
    """Return the level that is drawn in a problem's comment, whatever its facts say."""
    try:
        found = xsb.read("\n".join(_DRAWN_ROW.findall(problem)), None)
        return found[0].build() if len(found) == 1 else None
    except (FileError, LevelError):
        return None


def is_unedited(problem: str, write: Callable[[Level, frozenset[PruningRule]], str]) -> bool:
    """Return whether a problem is just what `write` gives for its drawing, pruned or not."""
    level = drawn_level(problem)
    ways = ALL_RULES, frozenset[PruningRule]()
    written = (_PRUNING_NOTE.sub("", write(level, rules)) for rules in ways if level)
    return _PRUNING_NOTE.sub("", problem) in written


def with_name(problem: str, name: str) -> str:
    """Return a problem's text with another name for the problem."""
    return re.sub(r"(?i)(?<=\(define \(problem )[^\s()]+", name, problem, count=1)
