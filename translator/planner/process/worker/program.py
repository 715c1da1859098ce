"""The worker's side of the command engine: run a program, and pass the end of its output on."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path

from .process_limits import TrackedPopen
from .process_tree import adopt_orphans
from .protocol import DOMAIN_FILE, LEVEL_FILE, PROBLEM_FILE, ExitCode, Reply

_OUTPUT_FILE = Path("output.log")
_MOST_OUTPUT_BYTES, _BYTES_PASSED_ON = 100_000_000, 200_000
# Many planners are built on Fast Downward, and share its exit codes. None proves anything here.
_WITHOUT_A_PLAN = (
    *(0, ExitCode.TRANSLATE_UNSOLVABLE, ExitCode.UNSOLVABLE),
    *(ExitCode.INCOMPLETE, ExitCode.EXHAUSTED_BOUND),
)
_OUT_OF_MEMORY = (ExitCode.TRANSLATE_OUT_OF_MEMORY, ExitCode.OUT_OF_MEMORY, ExitCode.OUT_OF_BOTH)
# The last two come from the command `timeout`, and from the signal of `ulimit -t`.
_OUT_OF_TIME = (ExitCode.TRANSLATE_OUT_OF_TIME, ExitCode.OUT_OF_TIME, 124, -24)
_ENDINGS: dict[int, ExitCode] = {
    **dict.fromkeys(_WITHOUT_A_PLAN, ExitCode.INCOMPLETE),
    **dict.fromkeys(_OUT_OF_MEMORY, ExitCode.OUT_OF_MEMORY),
    **dict.fromkeys(_OUT_OF_TIME, ExitCode.OUT_OF_TIME),
}
# Other planners, such as LPG and FF, exit with 1 whatever went wrong, so only their log can tell.
_SAYS_NO_PLAN = re.compile(rb"(?i)unsolvable|no (solution|plan)|goals? .*can ?not be reached")


def engines() -> list[str]:
    """Return the names of the engines that this worker can run."""
    adopt_orphans()
    return ["command"]


def solve(domain: str, problem: str, words: list[str], python_path: str | None, **_: bool) -> Reply:
    """Run the program in the current folder. The caller reads the plan files that it leaves."""
    files = {DOMAIN_FILE: domain, PROBLEM_FILE: problem} if domain else {LEVEL_FILE: problem}
    for name, text in files.items():
        Path(name).write_bytes(text.encode())
    environment = os.environ | ({"PYTHONPATH": python_path} if python_path else {})
    with _OUTPUT_FILE.open("a+b") as output:
        try:
            process = TrackedPopen(words, stdout=output, stderr=subprocess.STDOUT, env=environment)
        except OSError as error:
            return _failure(f"{words[0]} cannot be run: {error.strerror}")
        try:
            while process.poll() is None and output.seek(0, os.SEEK_END) <= _MOST_OUTPUT_BYTES:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.01)
        finally:
            output.seek(max(0, output.seek(0, os.SEEK_END) - _BYTES_PASSED_ON))
            # A zero byte could pass for the start of our reply.
            end = output.read(_BYTES_PASSED_ON).replace(b"\0", b"")
            print(end.decode(errors="replace"), flush=True)
    if (code := process.returncode) is None:
        return _failure(f"the program printed more than the limit of {_MOST_OUTPUT_BYTES:,} bytes")
    if code in _ENDINGS:
        return {"exit": _ENDINGS[code]}
    if code > 0 and _SAYS_NO_PLAN.search(end[-300:]):
        return {"exit": ExitCode.INCOMPLETE}
    how = f"was killed by signal {-code}" if code < 0 else f"failed with exit code {code}"
    return _failure(f"the program {how}")


def _failure(reason: str) -> Reply:
    return {"exit": ExitCode.CRASH, "reason": reason}
