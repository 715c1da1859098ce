"""Build a race that solves more than a starting configuration, and keeps its promise.

Half of the levels are held out, and the gain is measured on those. DIR/tuned.yaml gets the
race if it gains there, and else the starting preset. Running the same command again
resumes the study, with a new budget.

examples:
  sokoban-pddl tune --config course --budget 300 --out runs/tuning
  sokoban-pddl tune --config first --levels levels.xsb --time-limit 5 --out runs/tuning-first
"""

import json
import sys
import zlib
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ..config.dump import write_file
from ..config.load import load_agent_settings
from ..errors import FileError, LevelError
from ..experiments.trials import TrialReport
from ..experiments.tune import Tuned, Tuning
from ..support import tables
from ..support.disk import refuse_if_input, write_whole
from ..support.text import count_of
from . import argtypes, options

_WRITTEN_BY = "Written by `sokoban-pddl tune`."
_CHECKSUM = "# By this checksum, `tune` sees that the file has not been edited: "


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_level_set(parser)
    options.add_config(parser, "the agent's")
    options.add_limits(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the folder for the study"
    )
    parser.add_argument(
        "--budget",
        type=argtypes.seconds,
        default=300,
        metavar="S",
        help="seconds for the whole tuning (default: 300)",
    )
    parser.add_argument(
        "--trials", type=argtypes.count, metavar="N", help="stop after this many trials"
    )
    parser.add_argument(
        "--test-share",
        type=argtypes.share,
        default=0.5,
        metavar="SHARE",
        help="the share of the levels that are held out (default: 0.5)",
    )
    options.add_json(parser, "the verdict")


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    start, levels = options.chosen_preset(args, lambda: load_agent_settings().preset), []
    for entry in options.chosen_entries(args):
        try:
            levels.append(entry.level())
        except LevelError as error:
            print(f"Left out: {error}", file=sys.stderr)

    file = args.out / "tuned.yaml"
    refuse_if_input(file)
    _require_unedited(file)
    tuning = Tuning(start, levels, args.seed, args.budget, args.trials, args.test_share)
    tuned = tuning.run(args.out, _announce)
    verdict = _verdict(tuned, start.name)
    preset = replace(start, description=f"{start.name}, unchanged")
    if tuned.preset and tuned.is_gain:
        preset = replace(tuned.preset, description=f"Tuned from {start.name}")
    write_file(file, replace(preset, name="tuned"), f"{_WRITTEN_BY}\n{verdict}")
    text = _text_of(file)
    write_whole(file, text + _checksum_line(text))
    if args.json:
        about = {"is_gain": tuned.is_gain, "gain": tuned.gain, "trials": tuned.trials}
        print(json.dumps(about | {"message": verdict, "file": str(file)}))
        return 0
    print(
        f"{count_of(tuned.trials, 'trial')} on {count_of(tuned.training_levels, 'level')}, at "
        f"{tuned.time_limit:g} s a level. A miss costs twice that.\n"
    )
    if tuned.preset:
        racers = zip(tuned.preset.rounds[0].stages, tuned.further_levels, strict=True)
        race = [(s.name, f"{s.max_seconds or tuned.time_limit:g}", n) for s, n in racers]
        print(tables.text([("Stage", "Seconds", "Further levels"), *race]), end="\n\n")
    scores = [(start.name, tuned.before), *([("the race", tuned.after)] if tuned.preset else [])]
    rows = [
        (name, f"{score.solved}/{score.levels}", f"{score.seconds:.2f}", f"{score.cost:.2f}")
        for name, score in scores
    ]
    print(tables.text([("Held out", "Solved", "Seconds", "Cost"), *rows]))
    advice = f"Wrote {file}; use it with --config." if tuned.is_gain else f"Keep {start.name}."
    print(f"\n{verdict}\n{advice}")
    return 0


def _announce(trial: TrialReport) -> None:
    solved = f"solved {trial.solved} of {count_of(trial.levels, 'level')}"
    print(f"Trial {trial.number}: {solved}, {trial.new} for the first time", file=sys.stderr)


def _require_unedited(file: Path) -> None:
    text = _text_of(file) if file.is_file() else ""
    written, mark, _ = text.partition(_CHECKSUM)
    is_ours = text == written + _checksum_line(written) if mark else _WRITTEN_BY in text
    if text and not is_ours:
        raise FileError(f"{file} has been edited, and would be lost; rename it")


def _checksum_line(text: str) -> str:
    return f"{_CHECKSUM}{zlib.crc32(text.encode()):08x}\n"


def _text_of(file: Path) -> str:
    return file.read_text("utf-8", errors="replace")


def _verdict(tuned: Tuned, start: str) -> str:
    if not tuned.preset:
        return "No gain: no trial solved a level."
    held_out = count_of(tuned.before.levels, "held-out level")
    measured = f"{tuned.gain:.2f} times as fast as {start} on {held_out}"
    return f"A gain: {measured}." if tuned.is_gain else f"No gain to rely on: {measured}."
