"""The Gymnasium environment. Importing this package registers it."""

import gymnasium

from .environment import ENV_ID, PddlWrapper, SokobanEnv
from .expert import Advice, Expert

__all__ = ["ENV_ID", "Advice", "Expert", "PddlWrapper", "SokobanEnv"]

if ENV_ID not in gymnasium.registry:
    gymnasium.register(ENV_ID, entry_point=f"{__name__}:SokobanEnv")
