"""The errors that the project raises, one for each cause."""

from copy import copy
from enum import Enum
from typing import TypeVar

Error = TypeVar("Error", bound="SokobanError")


class Advice(Enum):
    """What may cure an error. Each value ends a message, in the words of the command line."""

    SYMBOLS = (
        "; other symbols or numbers need --symbols: gym-sokoban, jumanji, ragen, or a list such as "
        "'#,_,.,$,*,@,+'"
    )
    DOMAIN = ". If it is for another domain, give that with --domain"
    ENCODING = ". Give one of its problems with --example, or a template with --problem-template"
    AS_EXAMPLE = "; give it with --example"
    AS_TEMPLATE = "; give it with --problem-template"
    TEMPLATE = ". If the problem is right, write a template for it, and give --problem-template"
    OWN_RULES = ". To play that game, add --own-rules"


class SokobanError(Exception):
    """The base of every error of this project. Its message is a place, a cause and any advice."""

    def __init__(self, *cause: object, advice: Advice | None = None) -> None:
        super().__init__(*cause)
        self.place, self.advice = "", advice

    @property
    def cause(self) -> str:
        """What is wrong, without where it is or what may cure it."""
        return super().__str__()

    def __str__(self) -> str:
        return self.place + self.cause + (self.advice.value if self.advice else "")

    def with_prefix(self: Error, prefix: str) -> Error:
        """Return the same error with some words before its message, such as a file's name."""
        error = copy(self)
        error.place = prefix + self.place
        return error


class LevelError(SokobanError, ValueError):
    """A board is not a Sokoban level."""

    rows: tuple[str, ...] = ()
    """The board in XSB characters, if it could be read that far."""
    cells: tuple[tuple[int, int], ...] = ()
    """The cells of those rows at which the fault lies."""


class LevelTooLargeError(LevelError):
    """A board is past the size limit."""


class ObservationError(LevelError):
    """An observation is not in the course's format."""


class FileError(SokobanError):
    """A file or folder cannot be read, understood or written."""


class UsageError(SokobanError, ValueError):
    """A call or a command line makes no sense, or asks for the impossible."""


class ConfigError(SokobanError, ValueError):
    """A configuration is invalid, or the planner refuses it."""


class PddlError(ConfigError):
    """A domain, a problem or its template cannot be read."""


class PlannerMissingError(SokobanError):
    """A planner or an engine is not installed, or does not start."""


class MissingExtraError(SokobanError):
    """An optional package is not installed."""


class ClusterError(SokobanError):
    """A Dask scheduler or its workers cannot do the work."""


class InvalidSolutionError(UsageError):
    """A solution or a plan does not win its level."""


class IllegalStepError(InvalidSolutionError):
    """A step of a solution or a plan breaks the rules. `step` counts from 1."""

    def __init__(self, step: int, reason: str) -> None:
        super().__init__(step, reason)
        self.step = step
        self.reason = reason

    @property
    def cause(self) -> str:
        """The step, and why it is illegal."""
        return f"step {self.step} is illegal: {self.reason}"
