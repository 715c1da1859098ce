"""Plays a few levels with a bundle. This file is run as a script, in an isolated interpreter."""

import json
import sys
from importlib import import_module
from types import SimpleNamespace


def main() -> None:
    """Read the import paths and the levels from standard input, and print how many were won."""
    request = json.load(sys.stdin)
    sys.path += request["paths"]
    agent = import_module("agent.agent").Agent(SimpleNamespace(time_limit=50), request["config"])
    rules = import_module("agent.translator.game.rules")
    observation = import_module("agent.translator.formats.observation")
    won = 0
    for grid in request["observations"]:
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
