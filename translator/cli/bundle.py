"""Write the folder to submit to the course, and check that it plays.

Only the agent's own files go in. With --self-contained, so does the planner, and the server
needs no package of ours.

examples:
  sokoban-pddl bundle --out submission --self-contained
  sokoban-pddl bundle --out submission --self-contained --repo my-name/sokoban-agent
  sokoban-pddl bundle --out submission --config mine.yaml
"""

import shlex
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..config.load import load_agent_settings
from ..submission.bundle.build import build
from . import options


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="a new or empty folder to write"
    )
    parser.add_argument(
        "--self-contained", action="store_true", help="add the planner, for Linux on x86-64"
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
    print(f"The bundle is ready in {args.out}: {size}, preset {settings.preset.name}.")
    if args.self_contained:
        print("Publishing it comes under the GPL: see vendor/NOTICE.md.")
    else:
        print("The server must have its requirements.txt. If in doubt, add --self-contained.")
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    upload = ["hf", "upload", args.repo, str(args.out.absolute()), ".", "--exclude", "*.pyc"]
    print("\nTo upload it:\n  pip install huggingface_hub\n  hf auth login\n  " + join(upload))
    return 0
