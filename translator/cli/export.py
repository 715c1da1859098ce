"""Write the PDDL that the planner is given.

One level in one domain gives DIR/domain.pddl and DIR/problem.pddl. Several levels give
numbered problems, and a preset with several domains gives a folder for each.

examples:
  sokoban-pddl export levels.xsb --level 1 --out pddl-out
  sokoban-pddl export levels.xsb --level 1 --no-pruning --out unpruned
  sokoban-pddl export levels.xsb --domain push --out pushes
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..config.domains import require_readable
from ..config.model import Preset, Stage
from ..errors import FileError, LevelError
from ..formulations import FORMULATIONS
from ..support.disk import is_input, write_whole
from ..support.text import count_of, decode
from . import options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser, many=True)
    options.add_config(parser, "optimal, which uses the step domain")
    options.add_domain(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")


def run(args: Namespace) -> int:
    folders = _folders(args.out, options.preset(args, default="optimal"))
    entries = options.entries(args)
    digits, written = len(str(entries[-1].number)), 0
    for entry in entries:
        try:
            level = entry.level()
        except LevelError as error:
            print(f"invalid-level: {error}", file=sys.stderr)
            continue
        name = "problem.pddl" if len(entries) == 1 else f"problem-{entry.number:0{digits}}.pddl"
        for folder, stage in folders.items():
            problem = stage.problem(level)
            if not written:
                require_readable(stage.domain, problem)
                _write_domain(folder / "domain.pddl", stage.domain.text)
            write_whole(folder / name, problem)
        written += 1
    for folder in folders if written else ():
        print(f"Wrote domain.pddl and {count_of(written, 'problem')} to {folder}")
    return 0 if written == len(entries) else 1


def _folders(out: Path, preset: Preset) -> dict[Path, Stage]:
    """A place for each different way in which the preset's stages write a level."""
    ways = {
        (stage.domain, stage.pruning & stage.domain.formulation.rules, stage.guidance): stage
        for stage in preset.stages()
    }
    folders: dict[Path, Stage] = {}
    for number, stage in enumerate(ways.values(), 1):
        folder = out / stage.domain.formulation.name if len(ways) > 1 else out
        folders[out / f"{folder.name}-{number}" if folder in folders else folder] = stage
    return folders


def _write_domain(file: Path, text: str) -> None:
    replaceable = {text, *(formulation.domain_text for formulation in FORMULATIONS.values())}
    if file.is_file() and _text_of(file) not in replaceable:
        raise FileError(f"{file} has been edited, and would be lost; choose another --out")
    if not (is_input(file) and _text_of(file) == text):
        write_whole(file, text)


def _text_of(file: Path) -> str:
    return decode(file.read_bytes()).replace("\r\n", "\n")
