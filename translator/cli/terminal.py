"""Progress bars, and a line that tells of a long solve."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm


def progress(total: int, *, always: bool = True) -> "tqdm[NoReturn]":
    """A bar on standard error. In a log it is drawn seldom, and only if `always` is set."""
    from tqdm import tqdm  # slow to import

    is_live = sys.stderr.isatty()
    return tqdm(
        total=total,
        unit="level",
        leave=not is_live,
        disable=total < 2 or not (is_live or always),
        mininterval=0.1 if is_live else 10,
    )


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Shows the time and a text, in a terminal alone, once the work has taken a second."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm

    layout = "{elapsed_s:.0f} s  {desc}"
    with tqdm(bar_format=layout, leave=False, delay=1, miniters=0, dynamic_ncols=True) as line:

        def show(text: str) -> None:
            line.set_description_str(text, refresh=False)
            line.update(0)

        yield show
