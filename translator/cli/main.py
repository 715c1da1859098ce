"""Picks the command, and turns whatever it raises into a message and an exit status."""

import argparse
import io
import os
import signal
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..errors import SokobanError
from ..support import __version__
from ..support.disk import guarding_inputs
from .parser import CommandParser

PROGRAM = "sokoban-pddl"
BAD_CALL = 2

COMMANDS = {
    "solve": "solve levels with a planner",
    "shorten": "shorten solutions that are stored or given",
    "export": "write the PDDL domain and problems",
    "validate": "check stored solutions, a given one, or any planner's plan",
    "replay": "make a web page or a GIF of a solution",
    "explain": "explain how a level is translated and searched",
    "check-domain": "check your own domain against the rules of the game",
    "serve": "open the workbench in a browser",
    "presets": "list the planner configurations",
    "evaluate": "score the agent under the course's rules",
    "compare": "compare presets, searches and programs on the same levels",
    "report": "rebuild a comparison's report from its records",
    "tune": "build a race of stages for your levels",
    "generate": "write a seeded set of levels",
    "split": "divide a level file into training and test levels",
    "demos": "write the planner's episodes as a Minari dataset or as arrays",
    "bundle": "write the folder to submit to the course",
    "doctor": "check the installation",
}
_EXAMPLES = f"""\
examples:
  {PROGRAM} solve levels.xsb --level 3
  {PROGRAM} export levels.xsb --level 3 --out pddl-out
  {PROGRAM} replay levels.xsb --level 3 --out replay.html
  {PROGRAM} bundle --out submission

Each command has a --help of its own."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    _prepare_process()
    try:
        name = _overview().parse_args(words[:1] or ["--help"]).command
        command = import_module(f".{name.replace('-', '_')}", __package__)
        with guarding_inputs():
            status: int = command.run(_parser_of(name, command).parse_args(words[1:]))
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python must not try the pipe again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except ModuleNotFoundError as error:
        return _fail(f"{error.name} is not installed. Run: pip install -r requirements.txt")
    except SokobanError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        print(f"\n{PROGRAM}: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
    return status


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        PROGRAM,
        description="Sokoban to PDDL to a planner, and back to moves.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _parser_of(name: str, command: ModuleType) -> argparse.ArgumentParser:
    description, heading, examples = (command.__doc__ or "").partition("examples:")
    parser = CommandParser(
        f"{PROGRAM} {name}",
        description=description,
        epilog=heading + examples,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # a flag added later would break a script that relied on one
    )
    command.add_arguments(parser)
    return parser


def _prepare_process() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe the machine's old code page, which lacks most letters.
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    if threading.current_thread() is threading.main_thread():
        # Exiting by an exception lets temporary folders be removed.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))


def _fail(message: str) -> int:
    print(f"{PROGRAM}: error: {message}", file=sys.stderr)
    return BAD_CALL
