"""Other people's alphabets and number codes."""

import re
from dataclasses import dataclass
from functools import cached_property

from ..errors import UsageError

HINT = (
    "; other symbols or numbers need --symbols: gym-sokoban, jumanji, or a list such as "
    "'#,_,.,$,*,@,+'"
)
NAMED = {"gym-sokoban": "0,1,2,4,3,5,6", "jumanji": "1,0,2,4,6,3,5"}

_XSB = "#-.$*@+"
_MEANINGFUL = "#-_@+$*.pPbB"
_PRIVATE_USE = 0xF000
_NUMBER = r"-?\d+(?:\.\d*)?"


def original(character: str) -> str:
    """What stood in the file, where a row has a character that is no symbol."""
    code = ord(character) - _PRIVATE_USE
    return chr(code) if 0 <= code < 128 else character


@dataclass(frozen=True)
class Symbols:
    spelling: tuple[str, ...]
    """Wall, floor, target, box, box on target, player, and player on target."""

    @classmethod
    def parse(cls, text: str) -> "Symbols":
        spelling = tuple(part.strip() or " " for part in NAMED.get(text.lower(), text).split(","))
        if not len(spelling) == len(set(spelling)) == len(_XSB):
            raise UsageError(
                f"the symbols must be {' or '.join(NAMED)}, or seven different ones with commas "
                "between: wall, floor, target, box, box on target, player, player on target. "
                f"They are {text[:80]!r}"
            )
        return cls(spelling)

    @cached_property
    def are_numbers(self) -> bool:
        return all(re.fullmatch(_NUMBER, symbol) for symbol in self.spelling)

    def cell(self, word: object) -> str:
        """In XSB. A word that is none of the symbols stays one character, to be reported."""
        text = re.sub(r"(?<=\d)\.0*$", "", str(word))
        if text in self.spelling:
            return _XSB[self.spelling.index(text)]
        if len(text) != 1:
            return "?"
        is_misleading = text in _MEANINGFUL or (text.isdigit() and self._has_digits)
        return chr(_PRIVATE_USE + ord(text)) if is_misleading and text.isascii() else text

    def row(self, line: str) -> str:
        """A line in XSB. Its indentation shrinks as the spaces between its cells go."""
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
