"""The small levels on which a domain is checked."""

from ...formats.levels.board import read_board
from ...game.level import Level

# Inside their outer walls. Between them, they have every way for a move to be legal or not, boxes
# and the player on targets at the start, bends, pillars, and numbers of two digits.
_ROOMS = (
    *("@$.", "@ $.", "@$ .", " @$. ", "+$ ", ".@$ ", "@$$..", "@$ $..", "@*$.", "$.@* ", "@$. $."),
    *("@$|#.", "@$.|   ", "@$ |# .", "@  | $ |  .", "@$.| $.", " + | $ | * "),
    *("@$ . |  $ .", "@   | $$ | .. ", "@       $ . ", "@  #| $  | #$ |.  ."),
    *("    | *$ | $@ |.  .", "@    | $#$ |  .  |# .  "),
)


def small_levels() -> list[Level]:
    """Return the levels, smallest first. Each is turned four ways, to test every direction."""
    levels = []
    for room in _ROOMS:
        rows = room.split("|")
        for _ in range(4):
            wall = "#" * (len(rows[0]) + 2)
            text = "\n".join([wall, *(f"#{row}#" for row in rows), wall])
            levels.append(read_board(text, range(1, len(rows) + 3)))
            rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    return sorted(levels, key=lambda level: (len(level.floor), len(level.boxes)))
