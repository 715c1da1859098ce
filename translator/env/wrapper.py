"""The environment's states as PDDL."""

from typing import Any

import gymnasium
from gymnasium.utils import RecordConstructorArgs

from ..errors import UsageError
from ..solving.problems import Pddl, to_pddl
from ..support.twins import is_a
from .environment import ENV_ID, Observation, SokobanEnv


class PddlWrapper(gymnasium.Wrapper[Observation, Any, Observation, Any], RecordConstructorArgs):
    """Gives the current state as a PDDL problem: from `pddl()`, and as `info["pddl"]`."""

    def __init__(
        self, env: gymnasium.Env[Observation, Any], domain: str = "step", *, pruning: bool = True
    ) -> None:
        RecordConstructorArgs.__init__(self, domain=domain, pruning=pruning)
        gymnasium.Wrapper.__init__(self, env)
        self._domain, self._pruning = domain, pruning

    def pddl(self) -> Pddl:
        """The domain and the problem."""
        if not is_a(core := self.unwrapped, SokobanEnv):
            raise UsageError(f"PddlWrapper needs a {ENV_ID} environment")
        return to_pddl(core.level, self._domain, pruning=self._pruning)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        grid, info = super().reset(seed=seed, options=options)
        return grid, info | {"pddl": self.pddl().problem}

    def step(self, action: Any) -> tuple[Observation, Any, bool, bool, dict[str, Any]]:
        grid, reward, terminated, truncated, info = super().step(action)
        return grid, reward, terminated, truncated, info | {"pddl": self.pddl().problem}
