"""The agent that the course's harness loads. planner_config.yaml says how it plans."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING or not __package__:
    from translator.config.load import Choice, load_agent_settings
    from translator.config.model import AgentSettings
    from translator.submission.agent_log import announce_bundle, failure_logged
    from translator.submission.policy import Policy
else:
    from .translator.config.load import Choice, load_agent_settings
    from .translator.config.model import AgentSettings
    from .translator.submission.agent_log import announce_bundle, failure_logged
    from .translator.submission.policy import Policy


class Agent:
    """Turns the board into PDDL, has a planner solve it, and plays the plan move by move.

    A broken configuration or a missing planner raises here. A level that cannot be won never
    raises: it gets one `logging` warning that says why.
    """

    def __init__(self, env: Any = None, config: Choice | AgentSettings = None) -> None:
        """Start the planner. `config` is a preset or a file to use in place of the default."""
        with failure_logged():
            settings = load_agent_settings(config)
            self.policy = Policy(settings, env)
        announce_bundle(settings.preset)

    def act(self, observation: Any, info: Mapping[str, Any] | None = None) -> tuple[int, None]:
        """Return the next action: 1 up, 2 down, 3 left or 4 right.

        `info["target_locations"]` is needed only if an episode starts with a target hidden.
        """
        return int(self.policy.act(observation, info)), None

    def predict(
        self,
        observation: Any,
        state: Any = None,  # noqa: ARG002
        episode_start: Any = None,  # noqa: ARG002
        deterministic: bool = True,  # noqa: ARG002
    ) -> tuple[int, None]:
        """Call `act`, with the signature of a Stable-Baselines3 model."""
        return self.act(observation)
