"""We translate as stock Fast Downward does, with our patches and without them."""

import io
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from translator.deadlocks.pruning import ALL_RULES, prune
from translator.formulations import BUILTIN_DOMAINS
from translator.pack.features import PackOptions
from translator.pack.packing_order import packing_order
from translator.pack.problem import PackProblem, Variant
from translator.planner.installation import package_folder
from translator.planner.process.worker.translate import translate
from translator.solving.api import solve
from translator.solving.export import to_pddl
from translator.solving.result import Status

from .boards import CORNER, CORRIDOR, JAMMED, PAIR, open_room
from .helpers import DOMAINS, ROOT, assert_refused, edited, preset, python, write
from .strategies import GUIDANCE, levels

ILL_TYPED = DOMAINS / "plan-domain.pddl", DOMAINS / "untyped.jinja"


@pytest.mark.parametrize("domain", [n for n, d in BUILTIN_DOMAINS.items() if d.hints.takes_patches])
@pytest.mark.parametrize("pruning", [True, False], ids=["pruned", "unpruned"])
@settings(max_examples=settings.default.max_examples // 2)
@given(level=levels())
def test_the_patches_change_no_byte_on_random_boards(domain, pruning, level):
    task = *to_pddl(level, domain, pruning=pruning), BUILTIN_DOMAINS[domain].hints.translate_options
    with redirect_stdout(io.StringIO()):
        assert translate(*task, use_patches=True) == translate(*task, use_patches=False)


@given(level=levels(), guidance=GUIDANCE, backwards=st.booleans(), may_stop=st.booleans())
@example(
    level=PAIR,
    guidance={"regions": 0, "pockets": 1, "splitting": False},
    backwards=False,
    may_stop=False,
)
@pytest.mark.slow
def test_the_patches_change_no_byte_under_any_guidance(level, guidance, backwards, may_stop):
    pack, options = BUILTIN_DOMAINS["pack"], PackOptions(backwards=backwards, **guidance)
    pruned, variant = prune(level, ALL_RULES), Variant(may_stop=may_stop)
    problem = PackProblem(pruned, options, packing_order(pruned, options), variant).text(pack.info)
    task = pack.text, problem, pack.hints.translate_options
    with redirect_stdout(io.StringIO()):
        assert translate(*task, use_patches=True) == translate(*task, use_patches=False)


@pytest.mark.parametrize(
    ("domain", "option"),
    [
        *((name, "") for name in BUILTIN_DOMAINS),
        ("step", "--full-encoding"),
        ("step", "--add-implied-preconditions"),
        ("lean", "--invariant-generation-max-candidates=100"),
    ],
)
@pytest.mark.slow
def test_a_warm_worker_translates_as_the_stock_program_does(domain, option):
    options = option.split()
    blind = preset(domain=domain, search="astar(blind())", translate_options=options)
    for number, level in enumerate([CORRIDOR, CORNER, JAMMED, PAIR]):
        solve(level, blind, keep=str(number))
        kept = Path(str(number), "level", "mine")
        files = kept / "domain.pddl", kept / "problem.pddl"
        words = (
            "-m",
            "fast_downward.translate",
            *files,
            *BUILTIN_DOMAINS[domain].hints.translate_options,
        )
        stock = python(*words, *options, env={"PYTHONHASHSEED": "0"})
        assert stock.status == 0
        assert Path("output.sas").read_text() == (kept / "output.sas").read_text()


def test_an_ill_typed_problem_has_no_plan_even_after_the_patches_were_used():
    assert solve(CORRIDOR, "blind").solved
    domain, template = ILL_TYPED
    assert solve(CORRIDOR, domain=domain, problem_template=template).status is Status.GAVE_UP


def test_check_domain_names_the_object_of_the_wrong_type(cli):
    finished = cli("check-domain", ILL_TYPED[0], "--problem-template", ILL_TYPED[1])
    assert_refused(finished, "untyped.jinja", "r1c1 is of type object", "pad")


@pytest.mark.parametrize("name", ["step-supertype", "step-supertype-2"])
def test_a_copy_of_step_with_a_type_hierarchy_is_solved_here_and_by_the_stock_planner(name):
    assert solve(CORRIDOR, domain=DOMAINS / f"{name}.pddl").solution == "rRR"
    files = map(write, ("domain.pddl", "p.pddl"), to_pddl(CORRIDOR, DOMAINS / f"{name}.pddl"))
    driver = package_folder("up_fast_downward") / "downward" / "fast-downward.py"
    assert python(driver, *files, "--search", "astar(blind())").status == 0


@pytest.mark.parametrize("character", "\f\v\x1c\x85\u2028", ids=ascii)
def test_only_a_line_break_ends_a_comment(character):
    copy = edited(ROOT / "pddl/step.pddl", "; These change.", f"; These{character}change.")
    assert solve(CORRIDOR, domain=copy).solution == "rRR"


@pytest.mark.parametrize("domain", ["push", "pull"])
def test_the_task_of_a_lone_box_grows_in_line_with_the_cells(domain):
    greedy = preset(domain=domain, search="eager_greedy([goalcount()])")
    axioms = []
    for side in (8, 14):  # four times the floor
        assert solve(open_room(side), greedy, keep=str(side)).solved
        axioms.append(Path(str(side), "level/mine/output.sas").read_text().count("begin_rule"))
    assert axioms[1] < 8 * axioms[0]
