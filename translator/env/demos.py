"""The planner's solutions as a Minari dataset, for imitation learning."""

import os
import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from ..errors import FileError, UsageError
from ..game.level import COURSE_SHAPE, Level
from ..solving.result import Result
from ..support import extras
from ..support.version import __version__
from .environment import ENV_ID, SokobanEnv

FORMAT_VERSION = 1

_DATASET_ID = re.compile(r"(?:[-\w]+/)*[-\w]+-v\d+")


class Demonstration(NamedTuple):
    number: int
    level: Level
    result: Result


def reserve(dataset_id: str, root: Path | None) -> Path:
    """Point Minari at the root, and give the folder that the dataset will have."""
    storage = extras.require("minari.storage", "demos")
    extras.require("h5py", "demos")
    if not _DATASET_ID.fullmatch(dataset_id):
        raise UsageError(f"a dataset's ID looks like sokoban/course-v0, not {dataset_id!r}")
    if root:
        os.environ["MINARI_DATASETS_PATH"] = str(root.absolute())  # Minari's only setting for it
    folder = Path(storage.get_dataset_path(dataset_id))
    if folder.exists():
        raise FileError(f"{folder} exists already; choose another --dataset, such as the next -v")
    return folder


def write(
    dataset_id: str, demos: Sequence[Demonstration], preset: str, max_moves: int | None
) -> Any:
    minari = extras.require("minari", "demos")
    rows, columns = map(max, zip(COURSE_SHAPE, *(demo.level.shape for demo in demos), strict=True))
    settings: dict[str, Any] = {
        "padded_size": (rows, columns),
        "time_limit": None if max_moves is None else max_moves + 1,
    }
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
    return dataset


def _episode(env: SokobanEnv, place: int, demo: Demonstration) -> Any:
    actions, options = demo.result.actions, {"level": place}
    first, _ = env.reset(options=options)
    observations, rewards, terminations, truncations, _ = zip(*map(env.step, actions), strict=True)
    states = len(actions) + 1
    return extras.require("minari.data_collector", "demos").EpisodeBuffer(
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
