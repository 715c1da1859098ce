"""Write the folder to submit to the course, and check that it plays.

The agent's own files go in, and so does the planner wherever the preset allows that. The server
then needs no package of ours. Otherwise, the command says what the server must have.

examples:
  sokoban-pddl bundle --out submission
  sokoban-pddl bundle --out submission --repo my-name/sokoban-agent
  sokoban-pddl bundle --out submission --config mine.yaml
"""

import shlex
import subprocess
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from ..config.load import load_agent_settings
from ..submission.bundle.build import build
from ..submission.bundle.contents import what_the_server_needs
from . import options


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="a new or empty folder to write"
    )
    parser.add_argument(
        "--self-contained",
        action=BooleanOptionalAction,
        help="insist on the planner in the bundle, or leave it out (default: in, if it can be)",
    )
    options.add_config(parser, "the agent's")
    parser.add_argument(
        "--repo",
        default="YOUR-NAME/sokoban-agent",
        metavar="NAME/REPO",
        help="your Hugging Face repository, for the upload command that is printed",
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    settings = load_agent_settings(args.config)
    bundle = build(args.out, settings, self_contained=args.self_contained)
    using = "no installed package" if bundle.ran_alone else "this machine's own planner"
    print(
        f"Checked: an isolated interpreter won {bundle.levels_won} levels with it, using {using}."
    )
    size = f"{bundle.files} files, {bundle.megabytes:.1f} MB"
    state = "is in" if bundle.needs else "is ready in"
    print(f"The bundle {state} {args.out}: {size}, preset {settings.preset.name}.")
    if bundle.needs:
        print(what_the_server_needs(bundle.needs))
        print("The course installs further packages only on request.")
    else:
        print("Publishing it comes under the GPL: see vendor/NOTICE.md.")
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    upload = ["hf", "upload", args.repo, str(args.out.absolute()), ".", "--exclude", "*.pyc"]
    print("\nTo upload it:\n  pip install huggingface_hub\n  hf auth login\n  " + join(upload))
    return 0
