"""`judge gradescope`"""

from argparse import ArgumentParser, Namespace

from judge.base.errors import InputError
from judge.base.files import write_whole
from judge.cli.assignments import assignment_of
from judge.cli.notices import tell_of_hidden_problems
from judge.cli.options import PROBLEM_HELP, add_seed, positive
from judge.course.gradescope.build import build_autograder, seed_kept_in
from judge.report.style import harmless
from judge.sandbox.sandbox import Sandbox
from judge.suite.suite import make_suite, secret_seed


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="P", nargs="*", help=PROBLEM_HELP)
    parser.add_argument(
        "--assignment", metavar="A", help="an assignment's file, in place of problems"
    )
    parser.add_argument("--out", metavar="ZIP", default="autograder.zip", help="the file to write")
    add_seed(parser)
    parser.add_argument(
        "--points", type=positive(float), help="the total (default: the assignment's)"
    )


def main(options: Namespace) -> int:
    if bool(options.problems) == bool(options.assignment):
        raise InputError("judge gradescope: name either some problems or an --assignment")
    assignment, problems = assignment_of(options.assignment, options.problems)
    tell_of_hidden_problems(problems)
    seeds = (options.seed, seed_kept_in(options.out), secret_seed())
    seed = next(seed for seed in seeds if seed is not None)
    with Sandbox() as sandbox:
        suites = [make_suite(problem, seed, sandbox) for problem in problems]
    points = options.points or assignment.max_total
    write_whole(options.out, build_autograder(suites, assignment, points), private=True)
    print(harmless(f"Wrote {options.out}. Upload it as the autograder, worth {points:g} points."))
    return 0
