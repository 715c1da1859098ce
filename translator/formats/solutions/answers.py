"""Finds the moves in an answer, as a person or a language model writes it."""

import re

_WORDS = {"up": "u", "down": "d", "left": "l", "right": "r"}
_IDS = str.maketrans("1234", "udlr")
_TAGGED = re.compile(
    r"<\s*((?:final[ _-]?)?(?:answer|plan|solution|moves?|actions?))\s*>([^<]*)</\s*\1\s*>"
)
# A hyphen or a full stop before a digit may be part of a number, and so separates nothing.
_SEPARATORS = re.compile(r"""(?:[\s,;|/>→()\[\]"'`*]|[-.](?!\d))+""")


def letters_in(answer: str) -> str:
    """Return an answer's moves in lower-case LURD, or nothing if it is no list of moves.

    The list is the whole answer, or else the last one that fills a tag such as `<answer>`.
    """
    text = answer.lower()
    lists = (_as_letters(inside) for _, inside in reversed(_TAGGED.findall(text)))
    return _as_letters(text) or next(filter(None, lists), "")


def _as_letters(text: str) -> str:
    words = [word for word in _SEPARATORS.split(text) if word]
    if all(word in _WORDS for word in words):
        return "".join(map(_WORDS.__getitem__, words))
    joined = "".join(words)
    return joined.translate(_IDS) if re.fullmatch("[lurd]+|[1-4]+", joined) else ""
