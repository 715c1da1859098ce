"""An exhaustive search to check the planners against. It shares no code with the project."""

from collections import deque

_STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


def successors(level, player, boxes):
    for letter, (down, right) in _STEPS.items():
        ahead = player[0] + down, player[1] + right
        beyond = ahead[0] + down, ahead[1] + right
        if ahead in boxes:
            if beyond in level.floor and beyond not in boxes:
                yield letter.upper(), (ahead, boxes - {ahead} | {beyond})
        elif ahead in level.floor:
            yield letter, (ahead, boxes)


def fewest(level, counted="moves"):
    """The fewest moves or pushes that win, or None."""
    queue, done = deque([(0, (level.player, level.boxes))]), set()
    while queue:
        cost, state = queue.popleft()
        if state[1] == level.targets:
            return cost
        if state not in done:
            done.add(state)
            for letter, after in successors(level, *state):
                if counted == "moves" or letter.isupper():
                    queue.append((cost + 1, after))
                else:
                    queue.appendleft((cost, after))
    return None


def wins(level, solution):
    state = level.player, level.boxes
    for letter in solution:
        state = dict(successors(level, *state))[letter]
    return state[1] == level.targets
