"""Scoring 10,000 answers, against stepping the environment through the same moves."""

import json
import random
import tempfile
import time
from pathlib import Path

from translator.env import SokobanEnv
from translator.experiments.answer_files import placed, read_rows
from translator.experiments.answer_scoring import AnswerSheet, Oracle
from translator.game.level import COURSE_SHAPE, Level
from translator.solving.api import solve
from translator.solving.portfolio import RunOptions

from .tools import COURSE, Setting, table, use_cores

_MODELS, _SHARE_WITH_A_SLIP = 25, 0.5
_WORDS = "up", "down", "left", "right"


def run(setting: Setting) -> None:
    use_cores(1)
    rng, answers = random.Random(0), []
    for level in setting.levels(COURSE):
        best = [int(action) for action in solve(level, "optimal").actions]
        for model in range(_MODELS):
            ids = list(best)
            if rng.random() < _SHARE_WITH_A_SLIP:
                ids[rng.randrange(len(ids))] = rng.randint(1, 4)
            answers.append((model, level, ids))
    oracle = Oracle(None, RunOptions(cores=1))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "answers.jsonl")
        file.write_text("".join(_line(*answer) for answer in answers), encoding="utf-8")
        # The second time, the planner's answers are all known.
        (wins, cold), (_, warm) = _score(file, oracle), _score(file, oracle)
    their_wins, theirs = _in_the_environment([answer[1:] for answer in answers])
    table(
        ("", f"Won of {len(answers):,}", "Seconds", "Ratio"),
        *(
            (name, f"{won:,}", f"{seconds:.1f}", f"{seconds / theirs:.2f}")
            for name, won, seconds in (
                ("Stepping the environment", their_wins, theirs),
                ("Reading and scoring, without the planner's calls", wins, warm),
                ("With them", wins, cold),
            )
        ),
    )


def _line(model: int, level: Level, ids: list[int]) -> str:
    answer = f"Let me think.\n<answer>{', '.join(_WORDS[each - 1] for each in ids)}</answer>"
    return json.dumps({"model": f"model {model}", "board": str(level), "answer": answer}) + "\n"


def _score(file: Path, oracle: Oracle) -> tuple[int, float]:
    started = time.perf_counter()
    entries, by_model = placed(read_rows(str(file)), [], None)
    sheets = [AnswerSheet(name, rows) for name, rows in by_model.items()]
    records = [s.record(entries[number - 1], oracle, None) for s in sheets for number in s.rows]
    return sum(record["status"] == "solved" for record in records), time.perf_counter() - started


def _in_the_environment(answers: list[tuple[Level, list[int]]]) -> tuple[int, float]:
    started, wins = time.perf_counter(), 0
    env = SokobanEnv(padded_size=COURSE_SHAPE, time_limit=None)
    for level, ids in answers:
        env.reset(options={"level": level})
        wins += any(env.step(action)[2] for action in ids)
    return wins, time.perf_counter() - started
