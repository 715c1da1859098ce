"""A place in a collection, which holds either a level or the reason why it is not one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from ..errors import LevelError
from ..game.level import Level
from ..game.rules import Move


class Passage(NamedTuple):
    """Where a level stands in a text collection, by the indexes of its lines."""

    text: Sequence[str]
    """The lines of the whole file."""
    header: range
    whole: range
    """From its title to its last note or solution."""
    board: range
    rows: Sequence[str]
    """The board, in XSB and without a margin."""
    needs_title_key: bool
    """Whether its title would be lost among levels in another style."""

    @property
    def notes(self) -> Sequence[str]:
        return self.text[self.board.stop : self.whole.stop]


class Original(Protocol):
    """Someone else's PDDL problem, from which a level was read."""

    @property
    def level(self) -> Level: ...
    def plan(self, moves: Sequence[Move]) -> str: ...


class Unread(NamedTuple):
    """A board that has been found in a file, but not yet checked."""

    title: str
    build: Callable[[], Level]
    passage: Passage | None = None
    original: Original | None = None
    credits: Sequence[str] = ()
    """As lines of a .sok file, where the level is not from a text."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One level of a collection. It is built on demand, so that a large file opens quickly."""

    source: str
    number: int
    """Counted from 1, by position."""
    title: str
    _build: Callable[[], Level]
    passage: Passage | None = field(default=None, repr=False, compare=False)
    original: Original | None = field(default=None, repr=False, compare=False)
    credits: Sequence[str] = field(default=(), repr=False, compare=False)
    size: int | None = None
    """The side that a generator was asked for. Its room may not fill the board."""

    def level(self) -> Level:
        """Raises `LevelError`, naming the file, the level, the line and the cause."""
        try:
            return self._build()
        except LevelError as error:
            raise type(error)(f"{self.source}, level {self.number}, {error}") from None


def at_line(line: int, cause: object) -> LevelError:
    kind = type(cause) if isinstance(cause, LevelError) else LevelError
    return kind(f"line {line}: {cause}")


def broken(title: str, error: LevelError) -> Unread:
    def refuse() -> Level:
        raise error

    return Unread(title, refuse)
