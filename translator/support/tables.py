"""Formats a table as text, Markdown, LaTeX or HTML, and escapes whatever its cells hold."""

import re
from collections.abc import Sequence
from html import escape

Rows = Sequence[Sequence[object]]
"""A table whose first row is the heading. Columns after the first `text_columns` hold numbers."""

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
}


def text(rows: Rows, text_columns: int = 1) -> str:
    """Return the table in aligned columns, for a terminal."""
    cells = _cells(rows)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "  ".join(
            cell.ljust(width) if index < text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    )


def markdown(rows: Rows, text_columns: int = 1) -> str:
    """Return the table as Markdown."""
    cells = [[re.sub(r"[\\`*_\[\]<>|&$~]", r"\\\g<0>", cell) for cell in r] for r in _cells(rows)]
    cells.insert(1, ["---" if at < text_columns else "---:" for at in range(len(cells[0]))])
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def latex(rows: Rows, text_columns: int = 1) -> str:
    """Return the table as a LaTeX `tabular` that needs no package."""
    table = str.maketrans(_LATEX)
    head, *body = (" & ".join(c.translate(table) for c in row) + r" \\" for row in _cells(rows))
    columns = ("l" * text_columns).ljust(len(rows[0]), "r")
    begin, rule = rf"\begin{{tabular}}{{{columns}}}", r"\hline"
    return "\n".join([begin, rule, head, rule, *body, rule, r"\end{tabular}"])


def html(rows: Rows, text_columns: int = 1) -> str:
    """Return the table as HTML. Each cell names its column, so a narrow page can stack them."""
    heading, *body = ([escape(cell) for cell in row] for row in _cells(rows))
    kinds = ["" if at < text_columns else ' class="number"' for at in range(len(heading))]
    head = "".join(
        f'<th scope="col"{k}>{name}</th>' for k, name in zip(kinds, heading, strict=True)
    )
    lines = (
        "".join(
            f'<td{kind} data-label="{name}">{cell}</td>'
            for kind, name, cell in zip(kinds, heading, row, strict=True)
        )
        for row in body
    )
    wide = ' class="wide"' if len(heading) > 3 else ""
    return f"<table{wide}><thead><tr>{head}</thead><tbody><tr>{'<tr>'.join(lines)}</tbody></table>"


def _cells(rows: Rows) -> list[list[str]]:
    return [[" ".join(str(cell).split()) for cell in row] for row in rows]


def csv_cell(value: object) -> object:
    """Quote text that begins like a formula, which a spreadsheet would run."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
