"""Explain one level: its dead squares, its grounding, its heuristic values and its search.

In a portfolio, the stage that ended the search is explained.
The exit status is 1 if the level is not solved.

examples:
  sokoban-pddl explain levels.xsb --level 2
  sokoban-pddl explain levels.xsb --level 2 --search 'eager_greedy([ff()])'
  sokoban-pddl explain levels.xsb --level 2 --config first --out explained.html
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..config.load import optimal_preset
from ..errors import UsageError
from ..inspection.explain import render
from ..inspection.explain.report import explain
from ..support.disk import refuse_if_input, write_whole
from . import options
from .progress import level_progress

_DEFAULT_SECONDS = 10


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_file(parser, many=False)
    options.add_planner(parser, f"optimal, for {_DEFAULT_SECONDS} s")
    options.add_own_rules(parser)
    parser.add_argument("--out", type=Path, metavar="NAME.html", help="write a page, not text")
    options.add_json(parser, "the result and the explanation's sections")


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    if args.out and args.out.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{args.out}: the name of a page must end in .html")
    if not args.config:
        args.time_limit = args.time_limit or _DEFAULT_SECONDS
    preset, entry = options.chosen_preset(args, optimal_preset), options.chosen_entry(args)
    title = entry.name
    if args.out:
        refuse_if_input(args.out)
    with level_progress(entry) as listen:
        explanation = explain(entry, preset, listen)
    if args.out:
        write_whole(args.out, render.as_page(title, explanation))
        print(f"Wrote {args.out}", file=sys.stderr if args.json else sys.stdout)
    if args.json:
        print(json.dumps({"level": entry.number, "title": entry.title} | explanation.as_dict()))
    elif not args.out:
        print(render.as_text(title, explanation))
    return 0 if explanation.result.solved else 1
