"""Renders a user's template in Jinja's sandbox. This script runs in a worker process."""

import traceback
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, UndefinedError
from jinja2.sandbox import SandboxedEnvironment

_LONGEST_PROBLEM = 20_000_000


def main(template: str, variables: dict[str, Any]) -> dict[str, str]:
    """Return either the `problem`, or an `error` that begins with the template's line."""
    sandbox = SandboxedEnvironment(undefined=StrictUndefined, keep_trailing_newline=True)
    sandbox.globals.pop("lipsum")
    parts, length = [], 0
    try:
        steps = [tuple(step) for step in variables["steps"]]  # JSON has made lists of them
        for part in sandbox.from_string(template).generate(variables | {"steps": steps}):
            parts.append(part)
            if (length := length + len(part)) > _LONGEST_PROBLEM:
                raise ValueError(
                    f"the problem is past the limit of {_LONGEST_PROBLEM:,} characters"
                )
    except TemplateSyntaxError as error:
        return {"error": f"line {error.lineno}: {error.message}"}
    except Exception as error:  # noqa: BLE001 - a template can raise anything
        frames = traceback.extract_tb(error.__traceback__)
        line = [1, *(frame.lineno for frame in frames if frame.filename == "<template>")][-1]
        cause = str(error) or type(error).__name__
        if isinstance(error, UndefinedError):
            cause += f"; a template has {', '.join(variables)}"
        return {"error": f"line {line}: {cause}"}
    return {"problem": "".join(parts)}
