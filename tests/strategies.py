"""Random small boards."""

from hypothesis import strategies as st

from translator.game.level import Level


@st.composite
def levels(draw):
    """Most are played backwards from a win. The rest are scattered, and seldom have a solution."""
    rng = draw(st.randoms(use_true_random=True))
    height, width = rng.randint(3, 5), rng.randint(3, 5)
    inner = [(row, column) for row in range(1, height + 1) for column in range(1, width + 1)]
    floor = set(rng.sample(inner, len(inner) - rng.randint(0, len(inner) // 4)))
    count = rng.randint(1, 4 if len(floor) < 18 else 3)
    player, *targets = rng.sample(sorted(floor), count + 1)
    if rng.random() < 0.25:
        player, *boxes = rng.sample(sorted(floor), count + 1)
    else:
        player, boxes = _pull_about(rng, floor, player, set(targets))
        if rng.random() < 0.25:
            player = rng.choice(sorted(floor - boxes))
    cells = {(row, column) for row in range(height + 2) for column in range(width + 2)}
    return Level(*map(frozenset, (cells - floor, floor, targets, boxes)), player)


def _pull_about(rng, floor, player, boxes):
    for _ in range(150):
        down, right = rng.choice([(-1, 0), (1, 0), (0, -1), (0, 1)])
        to, behind = (player[0] + down, player[1] + right), (player[0] - down, player[1] - right)
        if to in floor and to not in boxes:
            if behind in boxes and rng.random() < 0.8:
                boxes = boxes - {behind} | {player}
            player = to
    return player, boxes
