"""Plays a few levels with a bundle, as the server would. It is run as a script, in isolation.

Standard input gives the places to import from and the levels. It prints how many it won.
"""

import json
import sys
from importlib import import_module
from types import SimpleNamespace


def main() -> None:
    task = json.load(sys.stdin)
    sys.path += task["paths"]
    agent = import_module("agent.agent").Agent(SimpleNamespace(time_limit=50), task["config"])
    rules = import_module("agent.translator.game.rules")
    observation = import_module("agent.translator.formats.observation")
    won = 0
    for grid in task["observations"]:
        level = observation.read(grid).level()
        state = rules.start(level)
        for _ in range(49):
            action, _ = agent.act(observation.write(level, state, (10, 10)))
            state = rules.step(level.floor, state, rules.Action(action))
            if state.boxes == level.targets:
                won += 1
                break
    print(won)


if __name__ == "__main__":
    main()
