"""Reads SLC collections: XML with a <Level> for each board and an <L> for each row."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from xml.etree.ElementTree import ParseError, XMLPullParser

from ...errors import FileError
from ...support.text import encode_exactly, one_line
from .board import read_board
from .entry import LazyLevel, error_at_line, invalid_level
from .symbols import Symbols

_CREDITS = {"title": "Collection", "description": "Description", "email": "Email", "url": "URL"}


def read(text: str, symbols: Symbols | None) -> list[LazyLevel]:
    """Return the collection's levels, each with its title and its credits."""
    levels, rows, lines, credits = [], list[str](), list[int](), dict[str, str]()
    for line, event, element in _events(text):
        tag = element.tag.rpartition("}")[2].lower()
        if event == "start":
            if tag == "levelcollection":
                credits["Author"] = element.get("Copyright", "")
        elif tag in _CREDITS:
            credits[_CREDITS[tag]] = element.text or ""
        elif tag == "l":
            row = (element.text or "").replace("\n", "")
            rows.append(symbols.row(row) if symbols else row)
            lines.append(line)
        elif tag == "level":
            title = one_line(element.get("Id") or element.get("id") or "")
            own = credits | ({"Author": author} if (author := element.get("Copyright")) else {})
            notes = [
                f"{key}: {one_line(value, 2000)}" for key, value in own.items() if value.strip()
            ]
            board = LazyLevel(title, partial(read_board, "\n".join(rows), lines), credits=notes)
            levels.append(
                board
                if rows
                else invalid_level(title, error_at_line(line, "the level has no <L> rows"))
            )
            rows, lines = [], []
    return levels


def _events(text: str) -> Iterator[tuple[int, str, Any]]:
    # XML allows nothing before its declaration, but people leave blank lines there.
    text = re.sub(r"\A(\s*)(<\?xml[^>]*>)", r"\2\1", text)
    # A text that could be decoded is right, whatever an editor left in its declaration.
    is_undecoded = re.search("[\udc80-\udcff]", text) and re.match(
        r"<\?xml[^>]*encoding=.(?!(?i:utf))", text
    )
    parser: Any = XMLPullParser(("start", "end"))
    try:
        for number, line in enumerate(text.split("\n"), 1):
            if (
                "<!ENTITY" in line
            ):  # level files have no use for them, and they can expand without limit
                raise FileError(f"line {number}: XML entities are not expanded")
            data = encode_exactly(line + "\n", "utf-8")
            parser.feed(data if is_undecoded else data.decode(errors="replace"))
            yield from ((number, event, element) for event, element in parser.read_events())
        parser.close()
    except ParseError as error:
        raise FileError(f"line {error.position[0]}: bad XML: {error.msg.split(':')[0]}") from None
    except (LookupError, ValueError) as error:
        raise FileError(f"line 1: the XML's encoding cannot be read: {error}") from None
