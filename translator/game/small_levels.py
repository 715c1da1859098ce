"""The small levels on which a domain is checked against the rules."""

from functools import cache
from itertools import product

from .level import Cell, Level

STATES_IN_A_PROBE = 40
"""A quick look at a domain plays so many states of each of the probes."""

# Each is shown without its outer wall. Between them, they have every way for a move to be legal or
# not, boxes and the player on targets at the start, bends, pillars, and numbers of two digits.
_ROOMS = (
    *("@$.", "@ $.", "@$ .", " @$. ", "+$ ", ".@$ ", "@$$..", "@$ $..", "@*$.", "$.@* ", "@$. $."),
    *("@$* .", "@** $.", "@$$ ..", "@$$$...", "@$$$ ...", "@***.$", "@$$$$....", "@$#.", "@#$."),
    *("@$|#.", "@$.|   ", "@$ |# .", "@  | $ |  .", "@$.| $.", " + | $ | * ", "@* .| $  "),
    *("@$ . |  $ .", "@   | $$ | .. ", "@       $ . ", "@  #| $  | #$ |.  ."),
    *("    | *$ | $@ |.  .", "@    | $#$ |  .  |# .  "),
    # With "@$ ." and "@$." these open with a push, for each way in which targets can lie under the
    # player, the box and the cell beyond. In the last, a box is home from the start to the end.
    *("@*  |#$  | .##", "@*.#| $# |  # ", "#   |+$  ", "  # |$ # |+$.#", "  ##|$   |+*  "),
    *("+*.#| $$ |    ", "@$.*"),
)
_PROBES = ("@$ .", "@$.*", "@$$..", "+$ |   ", "@*.| $ ", "@  |$# |.  ")


@cache
def small_levels() -> list[Level]:
    """Return the levels, smallest first. Each is turned four ways, to test every direction."""
    return _turned_four_ways(_ROOMS)


@cache
def probes() -> list[Level]:
    """Return a few levels on which most faults show, for when there are many guesses to try."""
    return _turned_four_ways(_PROBES)


def _turned_four_ways(rooms: tuple[str, ...]) -> list[Level]:
    levels = []
    for room in rooms:
        rows = room.split("|")
        for _ in range(4):
            levels.append(walled_room("|".join(rows)))
            rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    return sorted(levels, key=lambda level: (len(level.floor), len(level.boxes)))


def walled_room(room: str) -> Level:
    """Return the level that has these XSB rows, with `|` between them, inside an outer wall."""
    rows = room.split("|")
    symbols = {(r, c): s for r, row in enumerate(rows, 1) for c, s in enumerate(row, 1)}

    def cells(wanted: str) -> frozenset[Cell]:
        return frozenset(cell for cell, symbol in symbols.items() if symbol in wanted)

    grid, floor = frozenset(product(range(len(rows) + 2), range(len(rows[0]) + 2))), cells(" .$*@+")
    return Level(grid - floor, floor, cells(".*+"), cells("$*"), min(cells("@+")))
