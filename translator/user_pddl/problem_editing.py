"""Changes the initial state in the text of a user's problem."""

from collections.abc import Collection, Sequence

from ..pddl.editing import Change, insertion, removal
from .problem_info import Atom, ProblemInfo, atom_text


def with_facts(problem: ProblemInfo, text: str, new: Sequence[Atom], gone: Collection[Atom]) -> str:
    """Return a problem's text with other facts. A new one takes a removed one's place if it can."""
    init, unplaced, edits = problem.definition.section(":init"), [*new], []
    for fact in init.children():
        if tuple(map(str, fact)) in gone:
            if heir := next((atom for atom in unplaced if atom[0] == fact.head), None):
                unplaced.remove(heir)
            edits.append((fact, heir))
        elif fact.negated and tuple(map(str, fact.negated)) in new:  # it would contradict that
            edits.append((fact, None))
    text = insertion(text, init, map(atom_text, unplaced)).made_in(text)
    for fact, heir in reversed(edits):
        change = Change(fact.start, fact.end, atom_text(heir)) if heir else removal(text, fact)
        text = change.made_in(text)
    return text
