"""Words the library's errors for the page, which has controls where a command has flags."""

from typing import Any

from ..errors import Advice, LevelError, SokobanError

_ADVICE = {
    Advice.SYMBOLS: ". For other symbols or numbers, fill in Other symbols under Paste",
    Advice.DOMAIN: ". If it is for another domain, open that too",
    Advice.ENCODING: ". Open one of its problems, or put one or a template under Example",
    Advice.TEMPLATE: ". If the problem is right, put a template for it under Example",
}


def message_of(error: SokobanError) -> str:
    """Return an error's message, with its advice in the page's words."""
    return error.place + error.cause + (_ADVICE.get(error.advice, "") if error.advice else "")


def fault_of(error: SokobanError) -> dict[str, Any]:
    """Return an error as the page takes it. A fault of the board has the cells at which it lies."""
    fault: dict[str, Any] = {
        "error": message_of(error),
        "advice": error.advice and error.advice.name,
    }
    return fault | ({"cells": error.cells} if isinstance(error, LevelError) else {})
