"""Levels for the tests."""

from random import Random

from translator.formats.levels.files import parse_level, read_levels

from .helpers import CLEAN


def board(rows):
    return parse_level(rows.replace("|", "\n"))


def open_room(side, boxes=1):
    """The boxes in a row at the top left, and their targets at the bottom right."""
    inner = ["@", " $" * boxes, *[""] * (side - 6), (". " * boxes).rjust(side - 2), ""]
    return board("|".join(["#" * side, *(f"#{row.ljust(side - 2)}#" for row in inner), "#" * side]))


# The rows and columns between boxes, and the offsets from which each box's target is drawn.
EASY_LAYOUTS = {
    "up": (5, 4, [(-2, 0)]),
    "down": (5, 4, [(2, 0)]),
    "right": (3, 5, [(0, 2)]),
    "left, crowded": (2, 4, [(0, -2)]),
    "round a corner": (4, 4, [(1, 1)]),
    "any way": (6, 6, [(-2, 0), (2, 0), (0, -2), (0, 2), (1, -1), (-1, 2)]),
    "scattered": (7, 7, [(-2, 0), (2, 0), (0, -2), (0, 2), (1, 1)]),
}


def easy_room(boxes, layout):
    """An open room with rows of boxes, each a few pushes from a target of its own."""
    down, right, offsets = EASY_LAYOUTS[layout]
    rng, columns = Random(boxes), round((boxes * down / right) ** 0.5)
    starts = [(4 + n // columns * down, 4 + n % columns * right) for n in range(boxes)]
    if layout == "scattered":
        starts = [(row + rng.randrange(3), column + rng.randrange(3)) for row, column in starts]
    moves = rng.choices(offsets, k=boxes)
    targets = [(r + dr, c + dc) for (r, c), (dr, dc) in zip(starts, moves, strict=True)]
    height, width = (max(axis) + 5 for axis in zip(*starts, strict=True))
    symbols = {(1, 1): "@"} | dict.fromkeys(starts, "$") | dict.fromkeys(targets, ".")
    rows = ["".join(symbols.get((r, c), " ") for c in range(1, width)) for r in range(1, height)]
    return board("|".join(["#" * (width + 1), *(f"#{row}#" for row in rows), "#" * (width + 1)]))


CORNER, PAIR = (entry.level() for entry in read_levels(CLEAN))
PAIR_SOLUTION = "rDldRuRurD"
FEWEST_MOVES = {CORNER: 21, PAIR: 10}
FEWEST_PUSHES = {CORNER: 6, PAIR: 4}

CORRIDOR = board("#######|#@ $ .#|#######")
WON = board("#####|#@* #|#####")
STUCK = board("#####|#$ .#|# @ #|#####")
# Each box could get home alone, so only a search shows that the two cannot.
JAMMED = board("########|#@$ $..#|########")
# Quick to translate, and far too large to search blindly.
HARD = open_room(14, boxes=5)
# Four boxes are soon packed and two are jammed, in a room too large to search through.
ENDLESS = board(
    "##############|#@           #|# $ $ $ $    #|"
    + "#            #|" * 5
    + "#    . . . . #|#######   ####|#.. $ $   #|###########"
)

GOAL_ROOM = board(
    "##############|#     #      #|#...  # $ $$ #|#...    $#   #|#...  # $ $$ #|#     # $ $ @#"
    "|#######      #|      ########"
)
# The top target can be filled only from the left, by a box that crossed the other two.
PARKING = board(
    "#############|#  .  #     #|#  .. # $$$ #|#  #       @#|# ## ##     #|#     #######|#######"
)


WALLED_IN_ON_TARGET = board("########|#@$.#*##|########")
WALLED_IN_OFF_TARGET = board("#########|#@$.#$.##|#########")
FROZEN_ON_TARGETS = board("######|#@   #|# **$#|# ** #|#   .#|######")
