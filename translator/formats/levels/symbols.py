"""Translates other people's symbols and number codes for cells into XSB characters."""

import re
from dataclasses import dataclass
from functools import cached_property

from ...errors import UsageError

NAMED_SYMBOLS = {
    "gym-sokoban": "0,1,2,4,3,5,6",
    "jumanji": "1,0,2,4,6,3,5",
    "ragen": "#,_,O,X,√,P,S",
}

_XSB = "#-.$*@+"
_MEANINGFUL = "#-_@+$*.pPbB"
_PRIVATE_USE = 0xF000
_NUMBER = r"-?\d+(?:\.\d*)?"


def original_character(character: str) -> str:
    """Return the character that stood in the file, where `Symbols.cell` has disguised it."""
    code = ord(character) - _PRIVATE_USE
    return chr(code) if 0 <= code < 128 else character


@dataclass(frozen=True)
class Symbols:
    """The seven symbols of another notation."""

    spelling: tuple[str, ...]
    """The symbols for wall, floor, target, box, box on target, player and player on target."""

    @classmethod
    def parse(cls, text: str) -> "Symbols":
        """Read the value of --symbols: a name, or seven symbols with commas between them."""
        spelling = tuple(
            part.strip() or " " for part in NAMED_SYMBOLS.get(text.lower(), text).split(",")
        )
        if not len(spelling) == len(set(spelling)) == len(_XSB):
            raise UsageError(
                f"the symbols must be {', '.join(NAMED_SYMBOLS)}, or seven different ones with "
                "commas between: wall, floor, target, box, box on target, player, player on "
                f"target. They are {text[:80]!r}"
            )
        return cls(spelling)

    @cached_property
    def are_numbers(self) -> bool:
        """Whether every symbol is a number."""
        return all(re.fullmatch(_NUMBER, symbol) for symbol in self.spelling)

    def cell(self, word: object) -> str:
        """Return a symbol's XSB character. Any other word becomes a character that is no symbol."""
        text = re.sub(r"(?<=\d)\.0*$", "", str(word))
        if text in self.spelling:
            return _XSB[self.spelling.index(text)]
        if len(text) != 1:
            return "?"
        is_misleading = text in _MEANINGFUL or (text.isdigit() and self._has_digits)
        return chr(_PRIVATE_USE + ord(text)) if is_misleading and text.isascii() else text

    def row(self, line: str) -> str:
        """Return a line in XSB.

        Where spaces between cells are dropped, the indentation shrinks too.
        """
        cells = line.strip()
        is_spaced = " " not in self.spelling and bool(re.search(r"\S[\s,]+\S", cells))
        words = (self._numbers if self.are_numbers and is_spaced else self._words).findall(cells)
        indent = line[: len(line) - len(line.lstrip())]
        if is_spaced:
            indent = "" if self.are_numbers else indent[: len(indent) // 2]
        return indent + "".join(map(self.cell, words))

    @cached_property
    def _has_digits(self) -> bool:
        return any(map(str.isdigit, "".join(self.spelling)))

    @cached_property
    def _words(self) -> re.Pattern[str]:
        known = map(re.escape, sorted(self.spelling, key=len, reverse=True))
        return re.compile("|".join([*known, "." if " " in self.spelling else r"[^\s,]"]))

    @cached_property
    def _numbers(self) -> re.Pattern[str]:
        return re.compile(rf"{_NUMBER}|[^\s,]")
