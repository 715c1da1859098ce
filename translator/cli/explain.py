"""Tell the story of one level: its analysis, its grounding, its heuristics and its search.

It is told of the stage that ended the search. The exit status is 1 if the level is not solved.

examples:
  sokoban-pddl explain levels.xsb --level 2
  sokoban-pddl explain levels.xsb --level 2 --search 'eager_greedy([ff()])'
  sokoban-pddl explain levels.xsb --level 2 --config first --out story.html
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ..errors import UsageError
from ..inspection import telling
from ..inspection.story import story_of
from ..solving.check import warm_up
from ..solving.result import Origin
from ..solving.solver import Controls, available_cores, run_preset
from ..support.disk import refuse_if_input, write_whole
from ..support.text import level_name
from . import options
from .narration import narration

_USUAL_SECONDS = 10


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser, many=False)
    options.add_planner(parser, f"optimal, for {_USUAL_SECONDS} s")
    parser.add_argument("--out", type=Path, metavar="NAME.html", help="write a page, not text")


def run(args: Namespace) -> int:
    if args.out and args.out.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{args.out}: the name of a page must end in .html")
    if not args.config:
        args.time_limit = args.time_limit or _USUAL_SECONDS
    preset, entry = (
        replace(options.preset(args, default="optimal"), shorten=()),
        options.entry(args),
    )
    level, title = entry.level(), level_name(entry.number, entry.title)
    if args.out:
        refuse_if_input(args.out)
    warm_up(preset)
    with narration(entry) as listen:
        result = run_preset(level, preset, Controls(available_cores(), listen=listen))
    origin = result.origin
    if not origin or not origin.problem:  # it is won already, or the time ran out first
        stage = origin.stage if origin else next(preset.stages())
        origin = Origin(stage, stage.problem(level), None, "")
    story = story_of(level, result, origin, preset.fast_downward)
    if args.out:
        write_whole(args.out, telling.as_page(title, story))
        print(f"Wrote {args.out}")
    else:
        print(telling.as_text(title, story))
    return 0 if result.solved else 1
