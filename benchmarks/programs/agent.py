"""The agent, called as the course calls it. The argument says how often to play the levels."""

import json
import re
import sys
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace

from agent import Agent
from translator.formats import observation
from translator.formats.levels.files import read_levels
from translator.game import rules
from translator.game.level import Level
from translator.game.rules import Action


def play(agent: Agent, level: Level) -> int | None:
    state = rules.start(level)
    for moves in range(1, 50):
        action, _ = agent.act(observation.write(level, state, (10, 10)))
        state = rules.step(level.floor, state, Action(action))
        if state.boxes == level.targets:
            return moves
    return None


def peak_megabytes() -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1000


levels = [entry.level() for entry in read_levels("-")]
for _ in range(int(sys.argv[1])):
    for _, column in groupby(levels, key=lambda level: len(level.boxes)):
        player = Agent(SimpleNamespace(time_limit=50))
        results = [play(player, level) for level in column]
        megabytes = peak_megabytes()
        for moves in results:
            print(json.dumps({"moves": moves, "megabytes": megabytes}))
