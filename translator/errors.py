"""The errors that the project raises, one for each cause."""


class SokobanError(Exception):
    """The base of every error of this project. Its message is written for the user."""


class LevelError(SokobanError, ValueError):
    """A board is not a Sokoban level."""

    rows: tuple[str, ...] = ()
    """The board in XSB characters, if it could be read that far."""
    cells: tuple[tuple[int, int], ...] = ()
    """The cells of those rows at which the fault lies."""

    def with_prefix(self, prefix: str) -> "LevelError":
        """Return the same error with some words before its message."""
        error = type(self)(f"{prefix}{self}")
        error.rows, error.cells = self.rows, self.cells
        return error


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

    def __str__(self) -> str:
        return f"step {self.step} is illegal: {self.reason}"
