"""Our generator against the course's own, for speed and for difficulty."""

import sys
from collections.abc import Sequence
from itertools import islice
from statistics import median

from translator.experiments.level_sets import COURSE_TABLE, course_entries

from .tools import COURSE, Setting, python, solve, table

_THEIRS = f"""\
import sys
sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from sokoban_gym.envs.sokoban_env import SokobanEnv
for size, boxes, levels in {[tuple(column) for column in COURSE_TABLE]}:
    env = SokobanEnv(size=(size, size), padded_size=(10, 10), num_boxes=boxes)
    env.reset(seed=0)
    for _ in range(levels - 1):
        env.reset()"""


def run(setting: Setting) -> None:
    if not setting.course:
        sys.exit("This benchmark needs --course DIR.")
    ours = python("-m", "translator", "generate", "--out", "levels.xsb")[1]
    theirs = python("-c", _THEIRS, setting.course)[1]
    table(
        ("The course's, s", "Ours, s", "Times as fast"),
        (f"{theirs:.0f}", f"{ours:.2f}", f"{theirs / ours:.0f}"),
    )
    solved = solve((entry.level() for entry in course_entries(0)), "optimal")
    table(
        ("Size, boxes", *(f"{column.size}, {column.boxes}" for column in COURSE_TABLE)),
        ("The course's", *_medians(setting.fewest_moves(COURSE))),
        ("Ours", *_medians([record["moves"] for record in solved.records])),
    )


def _medians(moves: Sequence[int]) -> list[str]:
    rest = iter(moves)
    return [f"{median(islice(rest, column.levels)):g}" for column in COURSE_TABLE]
