"""Compare a domain with the rules of the game, and show the smallest difference.

It is for domains in which an action is one move. The exit status is 0 if it finds no
difference, and 1 if it shows one.

examples:
  sokoban-pddl check-domain my-copy-of-step.pddl
  sokoban-pddl check-domain mine.pddl --problem-template mine.pddl.jinja
"""

from argparse import ArgumentParser, Namespace

from ..inspection.check_domain.check import check_domain
from . import options


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("domain", metavar="DOMAIN.pddl", help="the domain to check")
    options.add_template(parser)


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    checked = check_domain(args.domain, args.problem_template)
    print(checked)
    return 0 if checked.passed else 1
