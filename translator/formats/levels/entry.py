"""An entry of a collection, which gives either its level or the reason why it is not one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from ...errors import LevelError, SokobanError
from ...game.level import Level
from ...support.stopping import StoppedError, checkpoint
from ...support.text import one_line


class SourceSpan(NamedTuple):
    """Where a level stands in a text collection, as ranges of line indexes."""

    text: Sequence[str]
    """The lines of the whole file."""
    header: range
    whole: range
    """The lines from the level's title to its last note or solution."""
    board: range
    rows: Sequence[str]
    """The board, in XSB characters and without a margin."""

    @property
    def notes(self) -> Sequence[str]:
        """The lines that follow the board."""
        return self.text[self.board.stop : self.whole.stop]


class ProblemDomain(NamedTuple):
    """The PDDL domain that the user gave, to which any problems among the levels belong."""

    text: str
    source: str
    writes_problems: bool
    """Whether it has an example or a template. A problem of another domain is then a level."""


class SourceProblem(Protocol):
    """The PDDL problem that an entry was read from."""

    @property
    def has_own_domain(self) -> bool:
        """Whether the user gave the problem's domain."""

    @property
    def is_level(self) -> bool:
        """Whether the problem has exactly the plans of its board, so any domain may solve it."""


class LazyLevel(NamedTuple):
    """A board that has been found in a file. `build` checks it, and returns its level."""

    title: str
    build: Callable[[], Level]
    source_span: SourceSpan | None = None
    source_problem: SourceProblem | None = None
    credits: Sequence[str] = ()
    """The author and the like as lines of a .sok file, if the level is from another format."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One level of a collection. It is built on demand, so that a large file opens quickly."""

    source: str
    number: int
    """The entry's position in its collection, counted from 1."""
    title: str
    _build: Callable[[], Level]
    source_span: SourceSpan | None = field(default=None, repr=False, compare=False)
    source_problem: SourceProblem | None = field(default=None, repr=False, compare=False)
    credits: Sequence[str] = field(default=(), repr=False, compare=False)
    size: int | None = None
    """The side that the generator was asked for, which the room may not fill."""

    @property
    def name(self) -> str:
        """The level's number and title, for messages."""
        return level_name(self.number, self.title)

    @property
    def is_task(self) -> bool:
        """Whether the entry is a PDDL problem that must be planned as it was given."""
        return self.source_problem is not None and not self.source_problem.is_level

    @property
    def notes(self) -> Sequence[str]:
        """The lines that follow the board in a text collection, where solutions are stored."""
        return self.source_span.notes if self.source_span else ()

    def level(self) -> Level:
        """Return the level, or raise `LevelError` with the file, the line and the cause."""
        checkpoint()
        try:
            with foreign_errors_as(LevelError):
                return self._build()
        except LevelError as error:
            raise error.with_prefix(f"{self.source}, level {self.number}, ") from None

    def level_if_valid(self) -> Level | None:
        """Return the level, or None if the entry is not one."""
        with suppress(LevelError):
            return self.level()
        return None


@contextmanager
def foreign_errors_as(kind: type[SokobanError]) -> Iterator[None]:
    """Within this context, turn a library's error into one of ours, so no file can end a run."""
    try:
        yield
    except (SokobanError, StoppedError):
        raise
    except Exception as error:
        raise kind(f"it cannot be read: {type(error).__name__}: {one_line(str(error))}") from error


def error_at_line(line: int, cause: object) -> LevelError:
    """Return a `LevelError` that names a line of the file."""
    error = cause if isinstance(cause, LevelError) else LevelError(cause)
    return error.with_prefix(f"line {line}: ")


def invalid_level(title: str, error: LevelError) -> LazyLevel:
    """Return a placeholder for a level that is invalid. Building it raises the error."""

    def refuse() -> Level:
        raise error

    return LazyLevel(title, refuse)


def level_name(number: int, title: str) -> str:
    """Return a level's number with its title, unless the title only repeats the number."""
    is_new = title.strip("#. ").lower().removeprefix("level").strip("# ") not in ("", str(number))
    return f"Level {number}" + (f" ({title})" if is_new else "")
