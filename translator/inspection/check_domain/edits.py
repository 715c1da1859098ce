"""Lists the small edits of an action. Each is made in the author's text, so the layout stays."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations, permutations, product
from typing import NamedTuple

from ...pddl.domain_info import DomainInfo
from ...pddl.editing import Change, insertion, removal
from ...pddl.parser import Expression, typed_names
from ...user_pddl.problem_info import atom_text

_JUNCTIONS, _QUANTIFIERS = ("and", "or"), ("forall", "exists")
_MOST_CONSTANTS, _MOST_ARGUMENTS = 8, 4


class Edit(NamedTuple):
    """Some text in the place of a slice of a file."""

    start: int
    end: int
    text: str
    words: str
    """What it does, such as "add the effect (clear ?from) in {}", where `{}` is the action."""
    action: str = ""
    shape: str = ""
    """Its words with the parameters numbered, which are the same for its twin in another action."""
    kind: int = -1

    def made_in(self, text: str) -> str:
        """Return the edited text."""
        return Change(self.start, self.end, self.text).made_in(text)


def small_edits(
    domain: DomainInfo,
    text: str,
    schemas: Sequence[Expression],
    like: Edit | None = None,
    costs: Sequence[float] = (),
) -> Iterator[Edit]:
    """Yield the edits of some actions or axioms, usual slips first, or only the twins of one.

    `costs` are what an action may be meant to cost, if its cost is known to be wrong.
    """
    editors = [_Editor(domain, text, schema) for schema in schemas]
    kinds: tuple[Callable[[_Editor], Iterator[Edit]], ...] = (
        partial(_Editor.costs, wanted=costs),
        _Editor.negations,
        _Editor.swaps,
        _Editor.removals,
        _Editor.additions,
        _Editor.replacements,
        _Editor.larger_additions,
    )
    for (number, kind), editor in product(enumerate(kinds), editors):
        if not like or like.kind == number:
            edits = (edit._replace(kind=number) for edit in kind(editor))
            yield from (edit for edit in edits if not like or like.shape == edit.shape)


class _Site(NamedTuple):
    """A condition or an effect, at any depth."""

    formula: Expression
    parent: Expression
    is_effect: bool
    variables: dict[str, str]

    @property
    def role(self) -> str:
        return (
            "effect"
            if self.is_effect
            else "alternative"
            if self.parent.head == "or"
            else "condition"
        )


def _sites(site: _Site) -> Iterator[_Site]:
    yield site
    formula, parts = site.formula, site.formula.children()
    variables = site.variables
    if formula.head in _QUANTIFIERS and parts:
        variables, parts = variables | typed_names(parts[0]), parts[1:]
    elif formula.head == "increase" or not (formula.negated or formula).children():
        return
    for number, part in enumerate(parts):
        is_effect = site.is_effect and not (formula.head == "when" and number == 0)
        yield from _sites(_Site(part, formula, is_effect, variables))


def _sites_of(schema: Expression) -> Iterator[_Site]:
    if schema.head == ":derived":
        head, body = schema.children()
        yield from _sites(_Site(body, schema, is_effect=False, variables=typed_names(head[1:])))
    for field in (":precondition", ":effect"):
        if (formula := schema.field(field)).end:
            parameters = typed_names(schema.field(":parameters"))
            yield from _sites(_Site(formula, schema, field == ":effect", parameters))


class _Editor:
    def __init__(self, domain: DomainInfo, text: str, schema: Expression) -> None:
        self._domain, self._text, self._schema = domain, text, schema
        self._name, self._sites = schema.tokens()[1], list(_sites_of(schema))
        parameters = self._sites[0].variables if self._sites else {}
        self._numbers = {name: f"?{number}" for number, name in enumerate(parameters)}
        parts = (site for site in self._sites if site.formula.head not in ("", "increase"))
        self._parts = [site for site in parts if site.formula.head not in _JUNCTIONS]
        self._literals = [s for s in self._parts if not (s.formula.negated or s.formula).children()]

    def costs(self, wanted: Sequence[float]) -> Iterator[Edit]:
        own = [site for site in self._sites if site.formula.head == "increase"]
        effects = [site for site in self._sites if site.is_effect]
        for cost in wanted if effects and self._domain.has_costs else ():
            new = f"(increase (total-cost) {max(cost, 0):.12g})"
            yield self._replaced(own[-1], new) if own else self._added(effects[0], new)

    def negations(self) -> Iterator[Edit]:
        for site in self._parts:
            formula, inner = site.formula, site.formula.negated
            if site in self._literals or not site.is_effect:
                new = self._source(inner) if inner else f"(not {self._source(formula)})"
                yield self._replaced(site, new)

    def swaps(self) -> Iterator[Edit]:
        for site in self._literals:
            atom = site.formula.negated or site.formula
            for first, second in combinations(range(1, len(atom)), 2):
                words = list(map(str, atom))
                words[first], words[second] = words[second], words[first]
                yield from self._with_atom(site, words)

    def removals(self) -> Iterator[Edit]:
        for site in self._sites:
            formula = site.formula
            if (
                site.parent.head in _JUNCTIONS
                and formula.conjuncts()
                and formula.head != "increase"
            ):
                words = f"remove the {site.role} {self._source(formula)}"
                yield self._edit(removal(self._text, formula), words)
        if self._schema.head == ":action":
            yield self._edit(removal(self._text, self._schema), "remove the action {}")

    def additions(self) -> Iterator[Edit]:
        for site in self._lists():
            for literal in self._new_literals(site):
                yield self._added(site, literal)

    def replacements(self) -> Iterator[Edit]:
        for site in self._literals:
            words = list(map(str, site.formula.negated or site.formula))
            for place in range(len(words)):
                for name in self._terms(site) if place else self._domain.predicates:
                    yield from self._with_atom(site, [*words[:place], name, *words[place + 1 :]])

    def larger_additions(self) -> Iterator[Edit]:
        """Yield a part like one that the domain has, a fact that moves, or a conditional effect."""
        for site in self._lists():
            for part in self._borrowed(site):
                yield self._added(site, part)
            if site.is_effect and site.parent is self._schema:
                atoms = list(self._atoms(site, self._domain.predicates))
                needed = set(map(str, self._schema.field(":precondition").conjuncts()))
                for old, new in permutations(atoms, 2):
                    if atom_text(old) in needed and old[0] == new[0]:
                        yield self._added(site, f"(not {atom_text(old)})", atom_text(new))
                marks = [a for a in atoms if a[0] not in self._domain.fluents and len(a) == 2]
                for effect in (each for each in self._new_literals(site) if each.count("?") == 1):
                    for condition in _with_negations(marks):
                        yield self._added(site, f"(when {condition} {effect})")

    def _lists(self) -> Iterator[_Site]:
        """Yield the places to which a part can be added. One that is no `and` is put inside one."""
        for site in self._sites:
            head, parent = site.formula.head, site.parent.head
            is_whole = parent not in (*_JUNCTIONS, "not", "imply")
            if (head in _JUNCTIONS and head != parent) or (is_whole and head != "increase"):
                yield site

    def _new_literals(self, site: _Site) -> Iterator[str]:
        """Yield the literals that a list lacks. One that contradicts the list is no small edit."""
        domain, present = self._domain, site.formula.children() or [site.formula]
        has = {str(each.negated or each) for each in (site.formula, *present)}
        predicates = [name for name in domain.predicates if name in domain.fluents]
        if site.is_effect:
            still = domain.predicates.keys() - domain.fluents - domain.derived_predicates
            predicates += [
                p for p in domain.predicates if p in still and not domain.argument_types(p)[2:]
            ]
        else:
            predicates += [name for name in domain.predicates if name not in domain.fluents]
        yield from _with_negations(
            a for a in self._atoms(site, predicates) if atom_text(a) not in has
        )
        for first, second in () if site.is_effect else combinations(site.variables, 2):
            if site.variables[first] == site.variables[second]:
                yield f"(not (= {first} {second}))"

    def _borrowed(self, site: _Site) -> Iterator[str]:
        """Yield the domain's compound parts, such as a `forall`, with this action's variables."""
        found: dict[str, None] = {}
        for other in (each for schema in self._domain.schemas for each in _sites_of(schema)):
            part = other.formula
            is_compound = (part.negated or part).children() and part.head != "increase"
            if (
                is_compound
                and other.is_effect == site.is_effect
                and other.parent.head in _JUNCTIONS
            ):
                free = [name for name in other.variables if name in part.tokens()]
                for names in (
                    permutations(site.variables, len(free)) if not free[_MOST_ARGUMENTS:] else ()
                ):
                    kinds = map(other.variables.__getitem__, free)
                    if all(map(self._may_be, map(site.variables.__getitem__, names), kinds)):
                        found[part.substituted(dict(zip(free, names, strict=True)))] = None
        yield from found

    def _atoms(self, site: _Site, predicates: Iterable[str]) -> Iterator[list[str]]:
        for predicate in predicates:
            arity = len(self._domain.argument_types(predicate))
            for names in permutations(self._terms(site), arity) if arity <= _MOST_ARGUMENTS else ():
                if self._is_well_typed(site, atom := [predicate, *names]):
                    yield atom

    def _terms(self, site: _Site) -> dict[str, str]:
        constants = self._domain.constants
        return site.variables | (constants if len(constants) <= _MOST_CONSTANTS else {})

    def _is_well_typed(self, site: _Site, atom: list[str]) -> bool:
        if atom[0] == "=":
            return True
        wanted, types = (
            self._domain.argument_types(atom[0]),
            self._domain.constants | site.variables,
        )
        is_changeable = not (site.is_effect and atom[0] in self._domain.derived_predicates)
        kinds = (types.get(name, "object") for name in atom[1:])
        return (
            is_changeable and len(wanted) == len(atom) - 1 and all(map(self._may_be, kinds, wanted))
        )

    def _may_be(self, kind: str, wanted: str) -> bool:
        return (
            kind == wanted
            or self._domain.accepts(wanted, kind)
            or self._domain.accepts(kind, wanted)
        )

    def _with_atom(self, site: _Site, words: list[str]) -> Iterator[Edit]:
        old = site.formula.negated or site.formula
        if words != old and self._is_well_typed(site, words):
            atom = self._spelt(atom_text(words))
            yield self._replaced(site, f"(not {atom})" if site.formula.negated else atom)

    def _replaced(self, site: _Site, new: str) -> Edit:
        formula = site.formula
        words = f"change the {site.role} {self._source(formula)} to {new}"
        return self._edit(Change(formula.start, formula.end, new), words)

    def _added(self, site: _Site, *parts: str) -> Edit:
        formula, new = site.formula, list(map(self._spelt, parts))
        role = site._replace(parent=formula).role
        words = f"add the {role}{'s' if parts[1:] else ''} {' '.join(new)}"
        if formula.head in _JUNCTIONS:
            return self._edit(insertion(self._text, formula, new), words)
        joined = " ".join([self._source(formula)] * bool(formula) + new)
        return self._edit(Change(formula.start, formula.end, f"(and {joined})"), words)

    def _edit(self, change: Change, words: str) -> Edit:
        numbers = self._numbers
        words = " ".join(re.sub(";.*", "", words).split())
        shape = re.sub(r"\?[^\s()]+", lambda name: numbers.get(name[0], name[0]), words.lower())
        words += "" if words.endswith("{}") else " in {}"
        return Edit(*change, words, self._name, shape)

    def _source(self, part: Expression) -> str:
        return self._text[part.start : part.end]

    def _spelt(self, text: str) -> str:
        """Return PDDL with the capitals that the author gives to each name."""
        return re.sub(r"[^\s()]+", lambda word: self._spellings.get(word[0], word[0]), text)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        words = reversed([*self._schema.tokens(), *self._domain.definition.tokens()])
        return {word: self._text[word.start : word.end] for word in words if word.end}


def _with_negations(atoms: Iterable[list[str]]) -> Iterator[str]:
    for text in map(atom_text, atoms):
        yield from (text, f"(not {text})")
