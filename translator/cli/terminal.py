"""Progress bars and tables."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm


def progress(total: int, *, always: bool = True) -> "tqdm[NoReturn]":
    """A bar on standard error. In a log it is drawn seldom, and only if `always` is set."""
    from tqdm import tqdm  # slow to import

    is_live = sys.stderr.isatty()
    return tqdm(
        total=total,
        unit="level",
        leave=not is_live,
        disable=total < 2 or not (is_live or always),
        mininterval=0.1 if is_live else 10,
    )


def table(rows: Sequence[Sequence[object]], text_columns: int = 1) -> str:
    """The first row is the heading. Columns after the first `text_columns` hold numbers."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "  ".join(
            cell.ljust(width) if index < text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    )
