"""Open the workbench: draw a level, watch its PDDL, race configurations and replay a plan.

It listens on this machine alone, needs no network, and ends on Ctrl-C.

examples:
  sokoban-pddl serve
  sokoban-pddl serve levels.xsb --port 9000 --no-browser
"""

import errno
import logging
import secrets
import socket
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..config.load import load_configuration
from ..errors import UsageError
from ..formats.levels.files import read_levels, source_name
from ..support import packages
from . import argtypes, options
from .parser import no_effect

# A browser stores drawings separately for each port, so the port must stay the same.
_DEFAULT_PORT = 8765
_IN_USE = "it is in use. If a workbench runs there, use that one or end it"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_optional_file(parser, "a collection to pick levels from")
    parser.add_argument("--config", metavar="FILE", help="add the presets of your own file")
    parser.add_argument(
        "--port",
        type=argtypes.whole,
        default=_DEFAULT_PORT,
        metavar="N",
        help="the port, to which your work in the browser belongs (default: %(default)s)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    packages.require("flask", "serve")
    from werkzeug.serving import make_server

    from ..web.app import Workbench
    from ..web.connection import ImpatientHandler
    from ..web.guard import LOOPBACK
    from ..web.uploads import collection

    if not args.file:
        no_effect(args, "without a level file", "--symbols")
    entries = read_levels(args.file, symbols=args.symbols) if args.file else []
    levels = collection(Path(source_name(args.file)).absolute().name, entries) if entries else None
    token = secrets.token_urlsafe(16)
    workbench = Workbench(levels, load_configuration(options.presets_file(args)).presets, token)
    for name in ("werkzeug", "sokoban_pddl"):  # the page shows the warnings about a user's PDDL
        logging.getLogger(name).setLevel(logging.ERROR)
    with _listening(LOOPBACK, args.port) as listener:
        port = listener.getsockname()[1]
        server = make_server(
            LOOPBACK,
            port,
            workbench.app,
            threaded=True,
            request_handler=ImpatientHandler,
            fd=listener.fileno(),
        )
        address = f"http://{LOOPBACK}:{port}/?token={token}"
        try:
            print(f"The workbench is at {address}\nCtrl-C ends it.", flush=True)
            if not args.no_browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.serve_forever(0.2)
        finally:
            workbench.races.stop_all()
    return 0


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        is_taken = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        cause = _IN_USE if is_taken else error
        raise UsageError(
            f"cannot listen on port {port}: {cause}. The browser keeps your work separately for "
            "each port, so another --port starts with none of it"
        ) from None
