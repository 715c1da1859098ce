"""Tells of a level's progress on standard error, while it is being solved."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..formats.entry import Entry
from ..solving.events import Event, Listener, PlanFound, Searching
from ..solving.tally import Tally
from .terminal import status_line


@contextmanager
def narration(entry: Entry, *, announce_plans: bool = False) -> Iterator[Listener]:
    tally, moves = Tally(), None

    def listen(event: Event) -> None:
        nonlocal moves
        tally.hear(event)
        if isinstance(event, Searching):
            news = f"shortening a plan of {moves} moves" if moves else str(tally) or "translating"
            show(f"Level {entry.number}: {news}")
        elif isinstance(event, PlanFound):
            moves = event.result.moves
            if announce_plans:
                from tqdm import tqdm

                found = f"{moves} moves after {event.result.seconds:.2f} s"
                tqdm.write(f"Level {entry.number}: a plan of {found}", file=sys.stderr)

    with status_line() as show:
        yield listen
