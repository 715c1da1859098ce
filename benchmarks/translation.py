"""What a stage in the pack domain spends before its search, on every tenth level of XSokoban."""

import io
import time
from contextlib import redirect_stdout
from itertools import pairwise
from statistics import median

from translator.formulations import BUILTIN_DOMAINS
from translator.planner.process.worker.translate import translate

from .tools import PACK_STAGE, XSOKOBAN, Setting, table, use_cores


def run(setting: Setting) -> None:
    use_cores(1)
    domain, rows = BUILTIN_DOMAINS["pack"].with_guidance(PACK_STAGE["guidance"]), []
    for level in setting.levels(XSOKOBAN)[::10]:
        marks = [time.perf_counter()]
        for _ in range(2):
            problem = domain.problem(level)
            marks.append(time.perf_counter())
        for use_patches in (True, False):
            with redirect_stdout(io.StringIO()):
                translate(domain.text, problem, domain.hints.translate_options, use_patches)
            marks.append(time.perf_counter())
        rows.append([after - before for before, after in pairwise(marks)])
    table(
        ("Writing, first stage", "Writing, a later stage", "Translating", "Stock translator"),
        [f"{median(column):.2f}" for column in zip(*rows, strict=True)],
    )
