"""Random small boards, and random guidance for the pack domain."""

from random import Random

from hypothesis import strategies as st

from translator.game.level import Level

WEIGHTS = "packed", "regions", "pockets", "stuck", "blocking", "doors", "distance", "misplaced"
GUIDANCE = st.fixed_dictionaries(
    {
        "order": st.sampled_from(["sequence", "layers", "none"]),
        **dict.fromkeys(("parking", "detours", "patterns"), st.booleans()),
        "ranking": st.sampled_from(["access", "passages"]),
        **dict.fromkeys(WEIGHTS, st.integers(0, 2)),
    }
)


@st.composite
def levels(draw):
    """Most are played backwards from a win. The rest are scattered, and seldom have a solution."""
    # What is drawn can shrink: the size, the boxes and the pulls. The seed only places things.
    rng = Random(draw(st.integers(0, 2**32)))
    height, width = draw(st.integers(3, 5)), draw(st.integers(3, 5))
    inner = [(row, column) for row in range(1, height + 1) for column in range(1, width + 1)]
    floor = set(rng.sample(inner, len(inner) - draw(st.integers(0, len(inner) // 4))))
    count = draw(st.integers(1, 4 if len(floor) < 18 else 3))
    player, *targets = rng.sample(sorted(floor), count + 1)
    if rng.random() < 0.25:
        player, *boxes = rng.sample(sorted(floor), count + 1)
    else:
        steps = draw(st.sampled_from([30, 150, 150]))
        player, boxes = _pull_about(rng, floor, player, set(targets), steps)
        if rng.random() < 0.25:
            player = rng.choice(sorted(floor - boxes))
    cells = {(row, column) for row in range(height + 2) for column in range(width + 2)}
    return Level(*map(frozenset, (cells - floor, floor, targets, boxes)), player)


def _pull_about(rng, floor, player, boxes, steps):
    for _ in range(steps):
        down, right = rng.choice([(-1, 0), (1, 0), (0, -1), (0, 1)])
        to, behind = (player[0] + down, player[1] + right), (player[0] - down, player[1] - right)
        if to in floor and to not in boxes:
            if behind in boxes and rng.random() < 0.8:
                boxes = boxes - {behind} | {player}
            player = to
    return player, boxes
