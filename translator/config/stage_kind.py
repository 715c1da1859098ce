"""The kinds of stage. A kind says how a stage uses its planner: once, or several times."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..formulations.domain import Domain
from ..planner.limits import Limits
from ..support.by_name import Registry, find

if TYPE_CHECKING:
    from ..solving.context import LevelContext
    from ..solving.result import Result
    from .model import Stage


class StageKind(ABC):
    """How a stage works on a level."""

    preserves_solutions = False
    """Whether the planner is given the whole level, so that its proofs hold for the level."""
    remark = ""
    """What `explain` must add about a stage of this kind."""

    @classmethod
    def of(cls, value: Any) -> "StageKind":  # noqa: ARG003
        """Return the kind for the value of its key."""
        return cls()

    def settings(self) -> dict[str, Any]:
        """Return the key and the value that ask for this kind."""
        return {}

    def check(self, domain: Domain) -> None:  # noqa: B027 - most kinds suit every domain
        """Raise `ConfigError` if a stage of this kind cannot run in the domain."""

    @abstractmethod
    def run(self, context: "LevelContext", stage: "Stage", limits: Limits) -> "Result":
        """Work on the level within the limits."""


STAGE_KINDS = Registry[type[StageKind]](
    {
        "window": "solving.window_replanning:ByWindows",
        "waypoint": "pack.waypoint_stage:ViaWaypoint",
    }
)
"""The kind that each of these keys of a stage asks for. A new kind is added here."""


def plain_kind() -> StageKind:
    """Return the kind of a stage that calls its planner once."""
    kind: StageKind = find("solving.attempt:OneAttempt")()
    return kind


def kind_of(settings: Mapping[str, Any]) -> StageKind:
    """Return the kind that a stage's settings ask for."""
    asked = (STAGE_KINDS[key].of(settings[key]) for key in STAGE_KINDS if key in settings)
    return next(asked, None) or plain_kind()
