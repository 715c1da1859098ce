"""A part of an explanation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...support.tables import Rows
from .relaxed_plan import Arrow
from .search_curve import SearchCurve


class Lines(NamedTuple):
    """A plot of values against the number of the plan's actions that are done."""

    unit: str
    points: Mapping[str, Sequence[tuple[int, int]]]


@dataclass(frozen=True)
class Section:
    """A part of an explanation: its text, and perhaps a table, a plot or a board."""

    title: str
    paragraphs: list[str]
    table: Rows = ()
    text_columns: int = 1
    search_curve: SearchCurve | None = None
    lines: Lines | None = None
    arrows: Sequence[Arrow] = ()
