"""The Gymnasium environment. Importing this package registers it."""

import gymnasium

from .environment import ENV_ID, PddlWrapper, SokobanEnv

__all__ = ["ENV_ID", "PddlWrapper", "SokobanEnv"]

if ENV_ID not in gymnasium.registry:
    gymnasium.register(ENV_ID, entry_point=f"{__name__}:SokobanEnv")
