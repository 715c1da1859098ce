"""Rewords the library's messages for the page, which has controls in place of flags."""

import re

from ..formats.levels.symbols import SYMBOLS_HINT

_SECOND_EDITOR = "in the second editor under Edit the domain"
_FOR_THE_PAGE = {
    re.escape(SYMBOLS_HINT): ". For other symbols or numbers, fill in Other symbols under Paste",
    r", with --example, or a template, with --\S+": f" or a template, {_SECOND_EDITOR}",
    r"(?:, and)? give(?: it with)? --(?:example|problem-template)": f" put it {_SECOND_EDITOR}",
    r"\.? If it is for another domain, give that with --domain": "",
    r"The command check-domain": "Check against the rules",
}


def for_the_page(message: str) -> str:
    """Return a message with the page's controls in place of any command-line flags."""
    for pattern, words in _FOR_THE_PAGE.items():
        message = re.sub(pattern, words, message)
    return message
