"""Keeps other sites, and other users of the machine, from using the server."""

import secrets

from flask import Flask, Response, abort, request

LOOPBACK = "127.0.0.1"
_HTTP_PORT = "80"  # a browser leaves this one out of its headers

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def protect(app: Flask, token: str) -> None:
    """Refuse requests for another host, from another site, or without the token."""

    @app.before_request
    def admit() -> None:
        port, host = request.environ["SERVER_PORT"], request.headers.get("Host", "")
        # A site whose own name leads to this machine would pass every other check of a browser.
        name, _, given_port = host.partition(":")
        if name not in (LOOPBACK, "localhost") or (given_port or _HTTP_PORT) != port:
            abort(403, "the request is for another host")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "the request comes from another site")
        given = request.headers.get("X-Token", "").encode()
        if request.path.startswith("/api/") and not secrets.compare_digest(given, token.encode()):
            abort(403, "open the whole address that `sokoban-pddl serve` printed")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response
