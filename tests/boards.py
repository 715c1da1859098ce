"""Levels for the tests."""

from translator.formats.levels.files import parse_level, read_levels

from .helpers import CLEAN


def board(rows):
    return parse_level(rows.replace("|", "\n"))


def open_room(side, boxes=1):
    """The boxes in a row at the top left, and their targets at the bottom right."""
    inner = ["@", " $" * boxes, *[""] * (side - 6), (". " * boxes).rjust(side - 2), ""]
    return board("|".join(["#" * side, *(f"#{row.ljust(side - 2)}#" for row in inner), "#" * side]))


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
