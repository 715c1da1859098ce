"""Bounds a request's work by its connection: by time, and by whether its client is still there."""

import select
import socket
import time
from collections.abc import Callable

from flask import request
from werkzeug.serving import WSGIRequestHandler

_SECONDS_BETWEEN_LOOKS = 0.05


class ImpatientHandler(WSGIRequestHandler):
    """Drops a connection on which nothing arrives for this many seconds."""

    timeout = 10


def client_has_left() -> Callable[[], bool]:
    """Return a cheap test of whether the current request's client has closed its connection."""
    connection: socket.socket | None = request.environ.get("werkzeug.socket")
    next_look, has_left = 0.0, False

    def look() -> bool:
        nonlocal next_look, has_left
        if connection and not has_left and time.monotonic() >= next_look:
            next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
            try:
                is_readable = select.select([connection], [], [], 0)[0]
                has_left = bool(is_readable) and not connection.recv(1, socket.MSG_PEEK)
            except OSError:
                has_left = True
        return has_left

    return look
