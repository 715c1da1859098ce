"""How an attempt at a level can end."""

from enum import Enum


class Status(str, Enum):
    """`UNSOLVABLE` and `NO_PLAN_WITHIN_BOUND` are said only when proved."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    NO_PLAN_WITHIN_BOUND = "no-plan-within-bound"
    GAVE_UP = "gave-up"
    TIMEOUT = "timeout"
    OUT_OF_MEMORY = "out-of-memory"
    INVALID_LEVEL = "invalid-level"
    ERROR = "error"

    def __str__(self) -> str:
        return self.value

    @property
    def is_disproof(self) -> bool:
        """Whether it says that no plan exists."""
        return self in (Status.UNSOLVABLE, Status.NO_PLAN_WITHIN_BOUND)
