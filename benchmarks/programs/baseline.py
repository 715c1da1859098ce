"""The peer: unified-planning's one-shot planner as its docs show it, on an unpruned problem."""

import json
import signal
import sys
import time
from contextlib import suppress

import psutil
from unified_planning.io import PDDLReader
from unified_planning.shortcuts import OneshotPlanner, get_environment

from translator.formats.levels.files import read_levels
from translator.game.level import Level
from translator.solving.export import to_pddl


def count_moves(level: Level) -> int | None:
    problem = PDDLReader().parse_problem_string(*to_pddl(level, pruning=False))
    with OneshotPlanner(name="fast-downward") as planner:
        plan = planner.solve(problem).plan
    return None if plan is None else len(plan.actions)


# The planner's own `timeout` leaves out writing the problem, which takes minutes on a large board.
signal.signal(signal.SIGALRM, signal.default_int_handler)
get_environment().credits_stream = None
for entry in read_levels("-"):
    started = time.perf_counter()
    try:
        signal.alarm(int(sys.argv[1]))
        moves = count_moves(entry.level())
        signal.alarm(0)
    except KeyboardInterrupt:
        moves = None
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
    print(json.dumps({"moves": moves, "seconds": time.perf_counter() - started}))
