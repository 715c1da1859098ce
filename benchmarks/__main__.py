"""Run one benchmark, and print its tables as Markdown."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from translator.errors import SokobanError

from .tools import Setting

NAMES = (
    "classic",
    "packing",
    "easy_rooms",
    "states",
    "translation",
    "shortening",
    "competition",
    "tuning",
    "course",
    "memory",
    "microban",
    "boxoban",
    "labels",
    "ablation",
    "startup",
    "parallel",
    "runner",
    "answers",
    "generator",
    "scaling",
)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--levels", type=Path, default=Path("levels"), help="the level sets")
    parser.add_argument("--course", type=Path, help="a checkout of the course's harness")
    parser.add_argument("--out", type=Path, default=Path("runs"), help="for plots")
    parser.add_argument("--release", type=Path, help="a checkout of another version, as a peer")
    parser.add_argument("--festival", type=Path, help="the program Festival, as a peer")
    parser.add_argument("--only", metavar="FILE", help="one level set, where there are several")
    parser.add_argument("--ipc", type=Path, help="a checkout of the competitions' problems")
    args = parser.parse_args()
    peers = args.release, args.festival, args.ipc
    setting = Setting(args.levels, args.course, args.out, *peers, args.only)
    try:
        import_module(f".{args.name}", __package__).run(setting)
    except (SokobanError, FileNotFoundError) as error:
        sys.exit(f"error: {error}")


main()
