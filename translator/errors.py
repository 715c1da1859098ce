"""The errors that the project raises, one for each cause."""


class SokobanError(Exception):
    """The base of every error of this project. Its text is fit to show to a user."""


class LevelError(SokobanError, ValueError):
    """A board is not a Sokoban level."""


class LevelTooLargeError(LevelError):
    """A board is past the size limit."""


class ObservationError(LevelError):
    """An observation is not in the course's format."""


class FileError(SokobanError):
    """A file or folder cannot be read, understood or written."""


class UsageError(SokobanError, ValueError):
    """A request makes no sense, or cannot be met."""


class ConfigError(SokobanError, ValueError):
    """A configuration is broken, or the planner refuses it."""


class PddlError(ConfigError):
    """A domain, a problem or its template cannot be read."""


class PlannerMissingError(SokobanError):
    """A planner or an engine is not installed, or does not start."""


class MissingExtraError(SokobanError):
    """An optional package is not installed."""


class ClusterError(SokobanError):
    """A Dask scheduler or its workers cannot do the work."""


class IllegalStepError(SokobanError):
    """A step of a solution or a plan breaks the rules."""

    def __init__(self, step: int, reason: str) -> None:
        super().__init__(step, reason)
        self.step = step
        self.reason = reason

    def __str__(self) -> str:
        return f"step {self.step} is illegal: {self.reason}"
