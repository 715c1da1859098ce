"""The peer: unified-planning's one-shot planner as its docs show it, on an unpruned problem."""

import json
import sys
import time

from unified_planning.io import PDDLReader
from unified_planning.shortcuts import OneshotPlanner, get_environment

from translator import read_levels, to_pddl

get_environment().credits_stream = None
for entry in read_levels("-"):
    started = time.perf_counter()
    problem = PDDLReader().parse_problem_string(*to_pddl(entry.level(), pruning=False))
    with OneshotPlanner(name="fast-downward") as planner:
        plan = planner.solve(problem, timeout=int(sys.argv[1])).plan
    moves = None if plan is None else len(plan.actions)
    print(json.dumps({"moves": moves, "seconds": time.perf_counter() - started}))
