"""Builds a self-contained web page from the styles and the scripts in assets/."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from ..deadlocks.dead_squares import dead_squares
from ..game.level import Cell, Level

ASSETS = Path(__file__).with_name("assets")

_IMPORT = re.compile(r'^import [^;]* from "\./([-\w.]+)";\n', re.MULTILINE)


def document(title: str, body: str, styles: list[str], script: str, data: Any) -> str:
    """Return a whole page around the HTML `body`. The script finds `data` in the element #data."""
    style = "".join(_asset(name) for name in ["page.css", "board.css", *styles])
    # With no < in it, nothing in the data can close its element.
    safe = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
{style}</style>
</head>
<body>
{body}
<script id="data" type="application/json">{safe}</script>
<script type="module">
{_with_imports(script, set())}</script>
</body>
</html>
"""


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _with_imports(name: str, included: set[str]) -> str:
    """Inline a script's imports, since a page opened from a file may load no modules."""
    if name in included:
        return ""
    included.add(name)
    code = re.sub(r"(?m)^export ", "", _asset(name))
    return _IMPORT.sub(lambda found: _with_imports(found[1], included), code)


def board_overlays(level: Level, order: dict[Cell, list[int]]) -> dict[str, Any]:
    """Return what a page draws on a board: its rows, dead squares and packing order."""
    labels = [[*cell, ",".join(map(str, numbers))] for cell, numbers in sorted(order.items())]
    return {"rows": level.rows(), "dead": sorted(dead_squares(level)), "order": labels}
