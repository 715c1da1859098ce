"""Turns solutions into demonstrations for imitation learning, and a Minari dataset."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from ..errors import LevelError
from ..formats.levels.entry import Entry
from ..formats.solutions import lurd
from ..formats.solutions.snapshots import best_solution
from ..game.level import COURSE_SHAPE, Level
from ..game.rules import up_to_first_win
from ..solving.result import Result, Status
from ..support import __version__, packages
from .environment import ENV_ID, SokobanEnv

FORMAT_VERSION = 1


class Demonstration(NamedTuple):
    """A solved level, with its number in its collection."""

    number: int
    level: Level
    result: Result


def create(
    dataset_id: str,
    demos: Sequence[Demonstration],
    preset: str,
    max_moves: int | None,
    observation: str,
) -> None:
    """Create the dataset in the folder where Minari keeps datasets."""
    minari = packages.require("minari", "demos")
    rows, columns = map(max, zip(COURSE_SHAPE, *(demo.level.shape for demo in demos), strict=True))
    settings: dict[str, Any] = {
        "padded_size": (rows, columns),
        "time_limit": None if max_moves is None else max_moves + 1,
    }
    if observation != "grid":  # a dataset of grids can then be recovered by every release
        settings["observation"] = observation
    env = SokobanEnv(levels=[demo.level for demo in demos], **settings)
    # The dataset holds its levels, so `recover_environment` needs no other file.
    spec = replace(
        gymnasium.spec(ENV_ID), kwargs=settings | {"levels": [str(d.level) for d in demos]}
    )
    if find_spec("sokoban_pddl"):
        spec.entry_point = "sokoban_pddl.translator.env:SokobanEnv"
    episodes = [_episode(env, place, demo) for place, demo in enumerate(demos, 1)]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "`.*` is set to None")  # an author, and the like
        dataset = minari.create_dataset_from_buffers(
            dataset_id,
            episodes,
            env=spec,
            observation_space=env.observation_space,
            action_space=env.action_space,
            algorithm_name=f"sokoban-pddl {__version__}, preset {preset}",
            description="Sokoban played by a planner. infos['moves_to_go'] counts down to 0.",
            data_format="hdf5",
        )
    dataset.storage.update_metadata({"sokoban_pddl_format": FORMAT_VERSION})


def _episode(env: SokobanEnv, place: int, demo: Demonstration) -> Any:
    actions, options = demo.result.actions, {"level": place}
    first, _ = env.reset(options=options)
    observations, rewards, terminations, truncations, _ = zip(*map(env.step, actions), strict=True)
    states = len(actions) + 1
    return packages.require("minari.data_collector", "demos").EpisodeBuffer(
        options=options,
        observations=np.array([first, *observations]),
        actions=np.array(actions, dtype=np.int64),
        rewards=list(rewards),
        terminations=list(terminations),
        truncations=list(truncations),
        infos={
            "moves_to_go": np.arange(states)[::-1],
            "optimal": np.full(states, demo.result.optimal),
            "source_level": np.full(states, demo.number),
        },
    )


def stored_demonstration(entry: Entry, max_moves: int | None) -> Demonstration | None:
    """Return the best solution that is stored with an entry, if it is within the limit."""
    with suppress(LevelError):
        if solution := best_solution(level := entry.level(), [entry.notes]):
            moves = up_to_first_win(level, lurd.play(level, solution))
            if moves and (max_moves is None or len(moves) <= max_moves):
                return Demonstration(entry.number, level, Result(Status.SOLVED, lurd.write(moves)))
    return None
