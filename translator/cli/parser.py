"""The parser of a command, which ignores no option silently."""

import sys
from argparse import Action, ArgumentParser, Namespace
from typing import Any

from ..errors import UsageError


class CommandParser(ArgumentParser):
    """Notes in `args.typed` the flags that were typed, and warns when a value is overridden."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.set_defaults(typed={}, refuses_repeats=False)
        self.register("action", None, _Store)
        self.register("action", "store_true", _Switch)


class _Store(Action):
    def __call__(self, _: object, args: Namespace, value: Any, flag: str | None = None) -> None:
        name = flag or str(self.metavar)
        if self.dest in args.typed.values() and getattr(args, self.dest) != value:
            several = self.dest in ("config", "search", "command", "domain")
            advice = " To compare several, use the command compare." if several else ""
            if several and args.refuses_repeats:
                raise UsageError(f"{name} is given twice.{advice}")
            warn(f"{name} is given twice, and the last one counts.{advice}")
        args.typed = args.typed | {name: self.dest}
        setattr(args, self.dest, value)


class _Switch(Action):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings, nargs=0, default=False)

    def __call__(self, _: object, args: Namespace, __: object, flag: str | None = None) -> None:
        args.typed = args.typed | {flag: self.dest}
        setattr(args, self.dest, True)


def no_effect(args: Namespace, when: str, *flags: str) -> None:
    """Warn, once for each, of those of the flags that were typed. `when` completes the sentence."""
    for flag in flags:
        if args.typed.pop(flag, None):
            warn(f"{flag} has no effect {when}")


def warn(text: str) -> None:
    """Print a warning on standard error."""
    print(f"warning: {text}", file=sys.stderr)
