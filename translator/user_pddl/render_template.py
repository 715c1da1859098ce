"""Renders a user's template in Jinja's sandbox. This runs in a worker, since it may never end."""

import traceback
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, UndefinedError
from jinja2.sandbox import SandboxedEnvironment

from ..errors import PddlError

_LONGEST_PROBLEM = 20_000_000
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def render(template: str, variables: dict[str, Any]) -> str:
    """Return the problem. Raises `PddlError`, which begins with the template's line."""
    parts, length = [], 0
    try:
        steps = [tuple(step) for step in variables["steps"]]  # JSON has made lists of them
        for part in _compiled(template).generate(variables | {"steps": steps}):
            parts.append(part)
            if (length := length + len(part)) > _LONGEST_PROBLEM:
                raise ValueError(
                    f"the problem is past the limit of {_LONGEST_PROBLEM:,} characters"
                )
    except TemplateSyntaxError as error:
        raise PddlError(f"line {error.lineno}: {error.message}") from None
    except Exception as error:  # noqa: BLE001 - a template can raise anything
        frames = traceback.extract_tb(error.__traceback__)
        line = [1, *(frame.lineno for frame in frames if frame.filename == "<template>")][-1]
        cause = str(error) or type(error).__name__
        if isinstance(error, UndefinedError):
            cause += f"; a template has {', '.join(variables)}"
        raise PddlError(f"line {line}: {cause}") from None
    return "".join(parts)


def _row(cell: str) -> int:
    return int(cell[1:].partition("c")[0])


def _column(cell: str) -> int:
    return int(cell.partition("c")[2])


def _lines(cells: Iterable[str], direction: str, length: int = 2) -> list[tuple[str, ...]]:
    """Return every run of `length` neighbours among the cells that goes in the direction."""
    names = {(_row(cell), _column(cell)): cell for cell in cells}
    down, right = _STEPS[direction]
    runs = ([(r + n * down, c + n * right) for n in range(length)] for r, c in sorted(names))
    return [tuple(names[cell] for cell in run) for run in runs if all(c in names for c in run)]


@lru_cache(maxsize=512)
def _compiled(template: str) -> Any:
    sandbox = SandboxedEnvironment(undefined=StrictUndefined, keep_trailing_newline=True)
    del sandbox.globals["lipsum"]
    sandbox.globals["lines"] = _lines
    sandbox.filters |= {"row": _row, "column": _column}
    return sandbox.from_string(template)
