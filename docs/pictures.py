"""Draws the pictures of packing.md. Run it from the root: python -m docs.pictures"""

from pathlib import Path

from tests.boards import GOAL_ROOM, PARKING
from translator.deadlocks.pruning import PruningRule, prune
from translator.game.level import Cell, Level
from translator.pack.analysis import analysis_of
from translator.pack.features import PackOptions, square_penalties
from translator.pack.packing_order import packing_order

SIDE = 40


def square(cell: Cell, colour: str, inset: float = 0.5) -> str:
    y, x = (at * SIDE + inset for at in cell)
    side = SIDE - 2 * inset
    return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="2" fill="{colour}"/>'


def disc(cell: Cell, colour: str, label: object = "") -> str:
    y, x = (at * SIDE + SIDE // 2 for at in cell)
    circle = f'<circle cx="{x}" cy="{y}" r="14" fill="{colour}"/>'
    return f'{circle}<text x="{x}" y="{y + 6}" fill="#fff">{label}</text>'


def picture(level: Level, *, shaded: bool) -> str:
    board = prune(level, frozenset(PruningRule))
    analysis = analysis_of(board, False)
    points = square_penalties(
        analysis.reachability, analysis.graph, analysis.blocking_squares, PackOptions()
    )
    steps = [step for layer in packing_order(board) for step in layer]
    height, width = (cells * SIDE for cells in level.shape)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="17" font-weight="bold" text-anchor="middle">',
        *(square(cell, "#546278") for cell in sorted(level.walls)),
        *(
            square(cell, "#cfc3e8" if shaded and points.get(cell) else "#f1eada")
            for cell in sorted(level.floor)
        ),
        *(square(cell, "#d9962f", inset=6) for cell in sorted(level.boxes)),
        disc(level.player, "#2b6fd6"),
        *(
            disc(step.cell, "#267040" if step.later_cells else "#b93a2f", number)
            for number, step in enumerate(steps, 1)
        ),
        "</svg>\n",
    ]
    return "\n".join(parts)


Path(__file__).with_name("order.svg").write_text(picture(GOAL_ROOM, shaded=True))
Path(__file__).with_name("parking.svg").write_text(picture(PARKING, shaded=False))
