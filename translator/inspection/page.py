"""Builds a self-contained web page from the styles and the scripts in assets/."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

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


def order_legend(level: Level, order: dict[Cell, list[int]]) -> str:
    """Return what the numbers of a packing order mean on this board."""
    text = "The numbers are a packing order, which is found by pulling the boxes off their targets."
    if order.keys() - level.targets:
        text += " A number off the targets parks a box there, from where a later step takes it on."
    if any(numbers[1:] for numbers in order.values()):
        text += " A cell with several numbers gets a box at each of them, and gives it up between."
    return text


def order_labels(order: dict[Cell, list[int]]) -> list[list[object]]:
    """Return a packing order as a page's board takes it."""
    return [[*cell, ",".join(map(str, numbers))] for cell, numbers in sorted(order.items())]
