"""`judge new`"""

import sys
from argparse import ArgumentParser, Namespace

from judge.authoring.new.scaffold import Wishes, create_problem
from judge.base.errors import InputError
from judge.base.files import read_text
from judge.model import MAX_FILE_MEGABYTES
from judge.report.style import style_for
from judge.submission.reading import read_submission


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the problem goes into problems/NAME")
    parser.add_argument("--from", dest="solution", metavar="FILE", help="a right solution")
    parser.add_argument("--function", help="which function or class, if the file has several")
    parser.add_argument("--program", action="store_true", help="judge what the whole file prints")
    parser.add_argument(
        "--example",
        action="append",
        default=[],
        metavar="CALL",
        help="a valid call, some steps, or a program's input. It can be repeated",
    )
    parser.add_argument(
        "--tests",
        action="extend",
        nargs="+",
        default=[],
        metavar="PATH",
        help="pytest, unittest or doctest files to grade with, or a folder of them",
    )
    parser.add_argument("--module", help="with --tests: the name that they import the solution by")


def main(options: Namespace) -> int:
    style = style_for(sys.stdout)
    solution = read_submission(options.solution) if options.solution else None
    if options.tests and not solution:
        raise InputError("judge new: --tests needs a solution that passes them, so add --from")
    wishes = Wishes(
        options.function, options.example, options.program, options.tests, options.module
    )
    problem, notices = create_problem(options.name, solution, wishes)
    print(style(f"Wrote {problem.path}", "bold", "green") + "\n")
    for line in read_text(problem.path, max_megabytes=MAX_FILE_MEGABYTES).split("\n")[1:]:
        print(("    " + style(line, "cyan")).rstrip())
    named = f" --problem {problem.name}" * bool(options.tests)
    for notice in notices:
        print("\n".join(style.paragraph(notice, "yellow", lead="Note: ")))
    print("\n" * bool(notices) + "Check that it allows only the inputs that you mean, then:\n")
    print("    " + style(f"judge run {options.solution or problem.path_of('reference.py')}{named}"))
    print("    " + style(f"judge verify {problem.name}"))
    return 0
