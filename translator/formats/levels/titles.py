"""Finds each board's title, and where one level's lines end and the next one's begin.

By the .sok format, a title is a `Title:` line after the board, or else the last line before it.
Other files have `Title:` before the board, or a bare title after it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ..solutions.snapshots import FEWEST_SURE_MOVES, HEADING, MOVES, ON_ONE_LINE

_KEYED = re.compile(r"[;\s]*(?:title|name)\s*:(.*)", re.IGNORECASE)
_KEY = r"[;\s]*(?:authors?|collection|comment|copyright|date|e-?mail|homepage|set|solver|url)"
_NOT_A_TITLE = re.compile(
    rf"""\s*(?: ::.* | ```.* | ~~~.* | [-=*_~;#\s\[\],>]* | [;\s]*(?:title|name)\s*:.*
      | {_KEY}\s*:.*
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# This fits the note "Date Created: 2020", but also the title "Set 1: warm-up".
_LONGER_KEY = re.compile(rf"{_KEY}[ _][\w ]*:.*", re.IGNORECASE)
_ABOUT_MOVES = re.compile(
    r"[;\s]*(?:solution|snapshot|save ?game)\b(?:[\W\d]*|.*:.*)", re.IGNORECASE
)
_WRAPPED = 40
"""After a line of so many moves, more may follow."""


class Title(NamedTuple):
    """A board's title, and where the level's lines begin."""

    title: str
    start: int
    """The index of the level's first line."""


class _Gap:
    """The lines between two boards."""

    def __init__(self, lines: Sequence[str], span: range, wins: Callable[[str], bool]) -> None:
        self.span, self._lines = span, lines
        self.keyed = {at: key[1] for at in span if (key := _KEYED.match(lines[at]))}
        self._blanks = [at for at in span if not lines[at]]
        self._texts: dict[int, str] = {}
        self._after_moves, above = span.start, None
        for at in span:
            line = lines[at]
            is_announced = above is not None and bool(HEADING.match(lines[above]))
            if MOVES.fullmatch(line) and (is_announced or self._is_no_word(at, wins)):
                self._after_moves = at + 1
                if above is not None and (is_announced or not lines[above - 1]):
                    self._texts.pop(above, None)  # the title of those moves
            elif self._may_be_title(at):
                self._texts[at] = re.sub(r"^(?:[;>]+|#+\s)", "", line.strip()).strip()
            above = at if line else above

    def _may_be_title(self, at: int) -> bool:
        line, is_above_board = self._lines[at], at + 1 == self.span.stop < len(self._lines)
        if _ABOUT_MOVES.fullmatch(line):
            return is_above_board and not ON_ONE_LINE.fullmatch(line)
        if _LONGER_KEY.fullmatch(line):
            is_last = not any(self._lines[at + 1 : self.span.stop])
            stands_alone = is_last and not (at and self._lines[at - 1])
            is_dated = bool(re.search(r"(?i)date.*:.*\d\d", line))
            return stands_alone and self.span.stop < len(self._lines) and not is_dated
        return not _NOT_A_TITLE.fullmatch(line)

    def _is_no_word(self, at: int, wins: Callable[[str], bool]) -> bool:
        is_wrapped = at == self._after_moves and len(self._lines[at - 1]) >= _WRAPPED
        return is_wrapped or len(self._lines[at]) >= FEWEST_SURE_MOVES or wins(self._lines[at])

    def touches_upper(self, at: int) -> bool:
        return not self._blanks or at < self._blanks[0]

    def touches_lower(self, at: int) -> bool:
        return not self._blanks or at > self._blanks[-1]

    def paragraph_start(self, at: int) -> int:
        start = max([self.span.start - 1, *(blank for blank in self._blanks if blank < at)]) + 1
        is_shared = start == self.span.start > 0 or start < self._after_moves
        return at if is_shared else start

    def above(self) -> tuple[str, int]:
        """Return the next board's title, from the last line or two, and where it begins."""
        texts = [at for at in self._texts if at >= self._after_moves]
        if not texts:
            return "", self.span.stop
        run = [texts.pop()]
        while texts and texts[-1] == run[0] - 1 and len(run) < 3:
            run.insert(0, texts.pop())
        is_note = self.touches_upper(run[0]) and not self.touches_lower(run[-1])
        if is_note and self.span.start and run[0] > self._after_moves:
            return "", self.span.stop  # it follows `Title:` or the like, and is not the only line
        run = run if len(run) <= 2 else run[-1:]
        return " ".join(self._texts[at] for at in run), self.paragraph_start(run[0])

    def below(self, *, touching: bool = False) -> str:
        first = next(iter(self._texts), None)
        return "" if first is None or (touching and first > self.span.start) else self._texts[first]


def find_titles(
    lines: Sequence[str], boards: Sequence[range], wins: Callable[[int, str], bool]
) -> Iterator[Title]:
    """Yield each board's title. `wins` says whether a line solves the board of that index."""
    edges = [range(0), *boards, range(len(lines), len(lines))]
    gaps = [
        _Gap(lines, range(upper.stop, lower.start), partial(wins, index - 1))
        for index, (upper, lower) in enumerate(pairwise(edges))
    ]
    before, after = _owners_of_keys(gaps)
    last = next((gap for gap in reversed(gaps[1:]) if not gap.keyed), None)
    are_below = not (gaps[0].keyed or gaps[0].above()[0]) and bool(
        last and last.below(touching=last is not gaps[-1])
    )
    for index, (upper, lower) in enumerate(pairwise(gaps)):
        title, start = (lower.below(), upper.span.stop) if are_below else upper.above()
        if index in before:
            title, start = upper.keyed[before[index]], upper.paragraph_start(before[index])
        if index in after:
            title = lower.keyed[after[index]].strip() or title
        yield Title(title.strip(), start)


def _owners_of_keys(gaps: Sequence[_Gap]) -> tuple[dict[int, int], dict[int, int]]:
    """Return the line of each board's own `Title:`, for those before and those after a board."""
    counts = [len(gap.keyed) for gap in gaps]
    all_before = set(counts[:-1]) == {1} and not counts[-1]
    all_after = set(counts[1:]) == {1}
    before, after = dict[int, int](), dict[int, int]()
    for index, gap in enumerate(gaps):
        for at in gap.keyed:
            upper, lower = gap.touches_upper(at), gap.touches_lower(at)
            if index in (0, len(gaps) - 1) or all_before or all_after:
                is_for_next = index == 0 or all_before
            elif upper != lower:
                is_for_next = lower
            else:
                is_for_next = index - 1 in before or index - 1 in after
            if is_for_next:
                before[index] = at
            else:
                after.setdefault(index - 1, at)
    # A `Title:` at the top is the collection's, if the first board has a title of its own.
    title, start = gaps[0].above()
    if 0 in after or (0 in before and title and start > before[0] and len(before) == 1):
        before.pop(0, None)
    return before, after
