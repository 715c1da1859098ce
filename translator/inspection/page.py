"""One self-contained web page, from the styles and scripts in assets/."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

ASSETS = Path(__file__).with_name("assets")

_IMPORT = re.compile(r'^import [^;]* from "\./([-\w.]+)";\n', re.MULTILINE)


def document(title: str, body: str, styles: list[str], script: str, data: Any) -> str:
    """`body` is HTML. The script finds `data` in the element of that ID."""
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
    """A browser loads no module from a file, so they are joined. Their names must all differ."""
    if name in included:
        return ""
    included.add(name)
    code = re.sub(r"(?m)^export ", "", _asset(name))
    return _IMPORT.sub(lambda found: _with_imports(found[1], included), code)
