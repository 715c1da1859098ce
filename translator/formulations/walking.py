"""What the push and pull domains share: the planner moves boxes, and the walks are implied."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ..analysis.cells import Push
from ..analysis.pruning import Board, Rule
from ..errors import IllegalStepError
from ..game.level import Cell, Level, cell_name
from ..game.rules import Action, Move, State, start, step, walk, why_blocked
from . import layout
from .base import action_name, line_of_cells
from .layout import Group

# The only invariant is that a lone box is in one place. With it, the translator would write out
# each "no box here" as a case for every other cell.
TRANSLATE_OPTIONS = ("--invariant-generation-max-candidates", "0")


def lines_through(cell: Cell) -> tuple[str, str]:
    return f"row{cell[0]}", f"column{cell[1]}"


def all_lines(landings: set[Cell]) -> list[str]:
    rows, columns = (sorted(set(axis)) for axis in zip(*landings, strict=True))
    return [f"row{row}" for row in rows] + [f"column{column}" for column in columns]


def objects(board: Board, landings: set[Cell]) -> Iterator[str]:
    yield from layout.cell_objects(board.floor)
    yield from (f"{names} - line" for names in layout.wrap(all_lines(landings)))


def player_on(lines: Iterable[str]) -> list[str]:
    return [f"(player-on {line})" for line in lines]


def common_facts(board: Board, landings: set[Cell], lost: list[tuple[Cell, ...]]) -> list[Group]:
    """`lost` holds a box's cell, where it is moved, and the other boxes that make that fatal."""
    ordered = sorted(landings)
    crossings = [f"(landing {cell_name(c)} {' '.join(lines_through(c))})" for c in ordered]
    groups: list[Group] = [
        layout.adjacency(board.floor),
        ("Where the player can be between actions", layout.wrap(crossings)),
    ]
    for others, comment in enumerate(("Dead pairs", "Frozen blocks", "Frozen squares"), 1):
        of_this_size = [cells for cells in lost if len(cells) == 2 + others]
        groups.append((comment, layout.facts(f"lost-with-{others}", of_this_size)))
    if Rule.ONE_POSITION in board.rules:
        order = layout.facts("next-landing", pairwise(ordered))
        groups.append(("One position in each region", ["(use-one-position)", *order]))
    return [*groups, ("Each box moved costs 1", ["(= (total-cost) 0)"])]


def vacated(cells: Iterable[Cell]) -> Group:
    comment = "This follows from the above, but lets a heuristic count a box set off as progress"
    return comment, layout.wrap([f"(not (box-at {cell_name(cell)}))" for cell in sorted(cells)])


def box_actions(plan: Sequence[str], name: str) -> Iterator[tuple[int, str, list[Cell]]]:
    """The number, the text and the three cells of each action that moves a box."""
    for number, text in enumerate(plan, 1):
        if action_name(text) == name:
            yield number, text, line_of_cells(number, text, 3)
        elif action_name(text) != "settle":
            raise IllegalStepError(number, f"{text} is neither {name} nor settle")


def fill_in_walks(level: Level, pushes: Iterable[tuple[int, str, Push]]) -> list[Action]:
    state, actions = start(level), []
    for number, text, push in pushes:
        approach = walk(level.floor, state, push.stand)
        action = Action.between(push.stand, push.box)
        poised = State(push.stand, state.boxes)
        state = step(level.floor, poised, action)
        if push.box not in poised.boxes:
            reason = f"there is no box at {cell_name(push.box)}"
        elif approach is None:
            reason = f"the player cannot walk to {cell_name(push.stand)}"
        elif state is poised:
            reason = why_blocked(poised, action)
        else:
            actions += [*approach, action]
            continue
        raise IllegalStepError(number, f"{text}: {reason}")
    return actions


def pushes_of(moves: Sequence[Move]) -> Iterator[tuple[Push, range]]:
    """Each push, with the moves that make it and the walk up to it."""
    first = 0
    for index, move in enumerate(moves):
        if move.is_push:
            box = move.after.player
            yield Push(move.before.player, box, move.action.ahead_of(box)), range(first, index + 1)
            first = index + 1


def spans(plan: Sequence[str], name: str, of_boxes: Iterable[range]) -> list[range]:
    """The actions of this name get these spans in turn, and the others no move."""
    waiting = iter(of_boxes)
    return [next(waiting) if action_name(text) == name else range(0) for text in plan]


def action_text(name: str, cells: Iterable[Cell], landing: Cell) -> str:
    return f"({name} {' '.join([*map(cell_name, cells), *lines_through(landing)])})"
