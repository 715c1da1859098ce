"""The parentheses of PDDL, with the line of each word. What they mean is the planner's business."""

import re
from itertools import pairwise
from typing import Union

from ..errors import FileError

MAX_DEPTH = 100

_TOKEN = re.compile(r";[^\n]*|\n|[()]|\??[^\s();?]+|\?")
_SECTIONS = {":action", ":derived", ":predicates", ":functions", ":init", ":goal", ":metric"}


class Word(str):
    """In lower case, since PDDL has no case."""

    line = 0


class Block(list[Union[Word, "Block"]]):
    line = 0

    @property
    def head(self) -> str:
        return self[0] if self and isinstance(self[0], Word) else ""

    def blocks(self, head: str | None = None) -> list["Block"]:
        return [each for each in self if isinstance(each, Block) and head in (None, each.head)]

    def section(self, head: str) -> "Block":
        """Empty if there is none."""
        return next(iter(self.blocks(head)), Block())

    def field(self, keyword: str) -> "Block":
        """Return the block that follows a keyword such as `:effect`, or an empty one."""
        following = (value for key, value in pairwise(self) if key == keyword)
        return next((value for value in following if isinstance(value, Block)), Block())

    def descendants(self) -> list["Block"]:
        """Return the blocks inside this one, at any depth."""
        return [inner for each in self.blocks() for inner in (each, *each.descendants())]

    def words(self) -> list[Word]:
        """At any depth."""
        return [w for each in self for w in (each.words() if isinstance(each, Block) else [each])]

    def __str__(self) -> str:
        return f"({' '.join(map(str, self))})"


def typed_names(items: list[Word | Block]) -> dict[str, str]:
    """Return the type of each name in a typed list, such as `a b - cell c`."""
    types: dict[str, str] = {}
    untyped: list[str] = []
    words = map(str, items)
    for word in words:
        if word == "-":
            types |= dict.fromkeys(untyped, next(words, "object"))
            untyped = []
        else:
            untyped.append(word)
    return types | dict.fromkeys(untyped, "object")


def parse(text: str) -> Block:
    """Raises `FileError` with the line, as near to a wrong parenthesis as can be told."""
    top, line = Block(), 1
    open_ = [top]
    for token in _TOKEN.findall(text.lower()):
        if token == "\n":
            line += 1
        elif token[0] == ";":
            continue
        elif len(open_) == 1 and (top or token != "("):
            what = "a ')' too many has ended the definition" if top else "PDDL begins with (define"
            raise FileError(f"line {line}: {what}, before {token[:20]!r}")
        elif token == ")":
            open_.pop()
        else:
            item = Block() if token == "(" else Word(token)
            item.line = line
            open_[-1].append(item)
            open_ += [item] if isinstance(item, Block) else []
            _check_place(item, open_)
    if len(open_) > 1:
        raise FileError(f"line {open_[-1].line}: the ({open_[-1].head} here has no closing ')'")
    return top.blocks()[0] if top else Block()


def _check_place(item: Word | Block, open_: list[Block]) -> None:
    depth, problem = len(open_) - 1, None
    if depth > MAX_DEPTH:
        problem = f"it is nested past the limit of {MAX_DEPTH} levels"
    elif isinstance(item, Block):
        return
    elif item in (":precondition", ":effect") and depth < 2:
        problem = f"there is a ')' too many before {item}"
    elif depth > 2 and item in (*_SECTIONS, ":precondition", ":effect"):
        unclosed = open_[-2] if item in _SECTIONS else open_[-1]
        problem = (
            f"a ')' is missing before {item}: the ({unclosed.head} of line {unclosed.line} is open"
        )
    if problem:
        raise FileError(f"line {item.line}: {problem}")
