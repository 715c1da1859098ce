"""Changes a PDDL file in its author's own text, so that the layout and the comments stay."""

from collections.abc import Iterable
from typing import NamedTuple

from .parser import Expression


class Change(NamedTuple):
    """Some text in the place of a slice of a file."""

    start: int
    end: int
    text: str = ""

    def made_in(self, text: str) -> str:
        """Return the changed text."""
        return text[: self.start] + self.text + text[self.end :]


def removal(text: str, part: Expression) -> Change:
    """Return the change that cuts out a part, the spaces before it, and a line of its own."""
    before = text[: part.start].rstrip(" \t")
    ends_line = text[part.end :].lstrip(" \t").startswith("\n")
    has_comment = ";" in before[:-1].rpartition("\n")[2]
    joins_lines = before.endswith("\n") and (ends_line or not has_comment)
    if before.endswith("\n") and text[part.end :].lstrip(" \t").startswith("("):
        return Change(part.start, text.index("(", part.end))
    return Change(len(before) - joins_lines, part.end)


def insertion(text: str, parent: Expression, new: Iterable[str]) -> Change:
    """Return the change that adds parts to a list, laid out as the list's last part is."""
    last = parent[-1]
    lead = text[: last.start].rpartition("\n")[2]
    gap = f"\n{lead}" if not lead.strip() else " "
    return Change(last.end, last.end, "".join(gap + each for each in new))
