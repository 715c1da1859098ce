"""Shows progress on standard error: a bar for many levels, and a line for one that takes long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn

from ..formats.levels.entry import Entry
from ..solving.progress import Event, Listener, PlanFound, Progress

if TYPE_CHECKING:
    from tqdm import tqdm


def progress_bar(total: int, *, always: bool = True, unit: str = "level") -> "tqdm[NoReturn]":
    """Return a bar for `total` levels. Outside a terminal, it is drawn only if `always` is set."""
    from tqdm import tqdm  # slow to import

    is_live = sys.stderr.isatty()
    return tqdm(
        total=total,
        unit=unit,
        leave=not is_live,
        disable=total < 2 or not (is_live or always),
        mininterval=0.1 if is_live else 10,
    )


@contextmanager
def level_progress(entry: Entry, *, announce_plans: bool = False) -> Iterator[Listener]:
    """Yield a listener that, in a terminal, keeps a status line once a level has taken a second."""
    from tqdm import tqdm

    progress, is_terminal = Progress(), sys.stderr.isatty()
    style: dict[str, Any] = {"bar_format": "{elapsed_s:.0f} s  {desc}", "dynamic_ncols": True}
    with tqdm(**style, leave=False, delay=1, miniters=0, disable=not is_terminal) as line:

        def listen(event: Event) -> None:
            progress.record(event)
            line.set_description_str(f"Level {entry.number}: {progress}", refresh=False)
            line.update(0)
            if announce_plans and isinstance(event, PlanFound):
                result = event.result
                length = result.describe_length() if result.own_rules else f"{result.moves} moves"
                found = f"{length} after {result.seconds:.2f} s"
                tqdm.write(f"Level {entry.number}: a plan of {found}", file=sys.stderr)

        yield listen
