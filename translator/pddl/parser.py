"""Parses PDDL into nested expressions, and remembers where each token stands."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Union

from ..errors import FileError

MAX_DEPTH = 100

_START = re.compile(r"(?:\s|;[^\r\n]*[\r\n])*\(\s*define\b", re.IGNORECASE)
# A comma counts as a space, and `-type` as two tokens, just as `standardised` rewrites them.
_TOKEN = re.compile(r";[^\n]*|\n|[()]|(?<=\s)-(?=[a-zA-Z])|\??[^\s,();?]+|\?")
_SECTIONS = {":action", ":derived", ":predicates", ":functions", ":init", ":goal", ":metric"}
_NONSTANDARD = {
    "-": (
        "write '- {0}' with a space. PDDL4J and unified-planning accept '-{0}', but Fast Downward "
        "and pyperplan refuse it"
    ),
    ",": "remove the commas. Fast Downward takes a comma for part of the name before it",
}


class Token(str):
    """A name, a variable or a keyword. It is in lower case, since PDDL ignores case."""

    line = start = end = 0


class Expression(list[Union[Token, "Expression"]]):
    """The tokens and the expressions between one pair of parentheses."""

    line = start = end = 0
    """Where it stands: the line of its `(`, and its slice of the text."""

    @property
    def head(self) -> str:
        """The first token, or an empty string if the expression does not begin with one."""
        return self[0] if self and isinstance(self[0], Token) else ""

    def children(self, head: str | None = None) -> list["Expression"]:
        """Return the expressions directly inside this one, or only those with this head."""
        return [each for each in self if isinstance(each, Expression) and head in (None, each.head)]

    def section(self, head: str) -> "Expression":
        """Return the first child with this head, or an empty expression."""
        return next(iter(self.children(head)), Expression())

    def field(self, keyword: str) -> "Expression":
        """Return the expression that follows a keyword such as `:effect`, or an empty one."""
        following = (value for key, value in pairwise(self) if key == keyword)
        return next((value for value in following if isinstance(value, Expression)), Expression())

    def conjuncts(self) -> list["Expression"]:
        """Return the parts of a condition or an effect that `and` joins, however it is nested."""
        if self.head == "and" or not self:
            return [part for child in self.children() for part in child.conjuncts()]
        return [self]

    @property
    def negated(self) -> "Expression | None":
        """What this expression negates, if it is a negation."""
        return next(iter(self.children()), None) if self.head == "not" else None

    def substituted(self, values: Mapping[str, str]) -> str:
        """Return the expression as text, with objects in the place of its variables."""
        parts = (values.get(p, p) if isinstance(p, Token) else p.substituted(values) for p in self)
        return f"({' '.join(parts)})"

    def descendants(self) -> list["Expression"]:
        """Return the expressions inside this one, at any depth."""
        return [inner for each in self.children() for inner in (each, *each.descendants())]

    def tokens(self) -> list[Token]:
        """Return the tokens inside this expression, at any depth."""
        return [
            w for each in self for w in (each.tokens() if isinstance(each, Expression) else [each])
        ]

    def __str__(self) -> str:
        return f"({' '.join(map(str, self))})"


def is_pddl(text: str) -> bool:
    """Return whether the text begins like a PDDL domain or problem."""
    return bool(_START.match(text[:100_000].removeprefix("\N{BYTE ORDER MARK}")))


def typed_list(items: Sequence[Token | Expression]) -> list[tuple[str, str]]:
    """Return each name in a typed list, such as `a b - cell c`, with its type."""
    typed: list[tuple[str, str]] = []
    untyped: list[str] = []
    tokens = (item if isinstance(item, Token) else str(item) for item in items)
    for token in tokens:
        if token == "-":
            kind = next(tokens, "object")
            typed += [(name, kind) for name in untyped]
            untyped = []
        else:
            untyped.append(token)
    return typed + [(name, "object") for name in untyped]


def typed_names(items: Sequence[Token | Expression]) -> dict[str, str]:
    """Return the type of each name in a typed list."""
    return dict(typed_list(items))


def standardised(text: str) -> tuple[str, list[str]]:
    """Return the text as all planners accept it, line for line, and a warning for each change."""
    warnings: dict[str, str] = {}

    def rewrite(found: re.Match[str]) -> str:
        if found[0].startswith(";"):
            return found[0]
        kind = found[0][0]
        if kind not in warnings:
            line = text.count("\n", 0, found.start()) + 1
            warnings[kind] = f"line {line}: {_NONSTANDARD[kind].format(found[0][1:])}"
        return " " if kind == "," else f"- {found[0][1:]}"

    return re.sub(r";[^\n]*|,|(?<=\s)-[a-zA-Z][\w-]*", rewrite, text), list(warnings.values())


def parse(text: str) -> Expression:
    """Return the text's one expression. Raises `FileError` with the likeliest wrong line."""
    top, line = Expression(), 1
    unclosed = [top]
    for found in _TOKEN.finditer(text):
        token = found[0].lower()
        if token == "\n":
            line += 1
        elif token[0] == ";":
            continue
        elif len(unclosed) == 1 and (top or token != "("):
            what = "a ')' too many has ended the definition" if top else "PDDL begins with (define"
            raise FileError(f"line {line}: {what}, before {token[:20]!r}")
        elif token == ")":
            unclosed.pop().end = found.end()
        else:
            item = Expression() if token == "(" else Token(token)
            item.line, item.start, item.end = line, *found.span()
            unclosed[-1].append(item)
            unclosed += [item] if isinstance(item, Expression) else []
            _check_place(item, unclosed)
    if len(unclosed) > 1:
        raise FileError(
            f"line {unclosed[-1].line}: the ({unclosed[-1].head} here has no closing ')'"
        )
    return top.children()[0] if top else Expression()


def _check_place(item: Token | Expression, unclosed: list[Expression]) -> None:
    """Use the depth of a keyword to notice a wrong parenthesis near where it was typed."""
    depth, problem = len(unclosed) - 1, None
    if depth > MAX_DEPTH:
        problem = f"it is nested past the limit of {MAX_DEPTH} levels"
    elif isinstance(item, Expression):
        return
    elif item in (":precondition", ":effect") and depth < 2:
        problem = f"there is a ')' too many before {item}"
    elif depth > 2 and item in (*_SECTIONS, ":precondition", ":effect"):
        innermost = unclosed[-2] if item in _SECTIONS else unclosed[-1]
        problem = f"a ')' is missing before {item}: "
        problem += f"the ({innermost.head} of line {innermost.line} is open"
    if problem:
        raise FileError(f"line {item.line}: {problem}")
