"""A place in a collection, which holds either a level or the reason why it is not one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import LevelError
from ..game.level import Level


class Unread(NamedTuple):
    """A board that has been found in a file, but not yet checked."""

    title: str
    build: Callable[[], Level]


@dataclass(frozen=True, slots=True)
class Entry:
    """One level of a collection. It is built on demand, so that a large file opens quickly."""

    source: str
    number: int
    """Counted from 1, by position."""
    title: str
    _build: Callable[[], Level]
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
