"""`judge case add`"""

import os
import sys
from argparse import ArgumentParser, Namespace

from judge.authoring.add_case import breaking_case, case_from_call
from judge.authoring.casefile import append_cases, case_entry, default_group
from judge.base.errors import InputError
from judge.cli.options import PROBLEM_HELP, add_no_sandbox
from judge.grading.grader import Grader
from judge.problem.catalog import find_problem
from judge.problem.schema import suggestion
from judge.report.style import style_for
from judge.sandbox.sandbox import Sandbox
from judge.submission.reading import read_submission


def add_options(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="add")
    add = actions.add_parser("add", help="append a case, with the reference's answer")
    add.add_argument("problem", metavar="P", help=PROBLEM_HELP)
    origin = add.add_mutually_exclusive_group(required=True)
    origin.add_argument(
        "call",
        metavar="CALL",
        nargs="?",
        help="a call such as 'clamp(2, 0, 5)', some steps, or a program's input",
    )
    origin.add_argument(
        "--from", dest="wrong", metavar="FILE", help="find the smallest input that breaks this file"
    )
    add.add_argument("--name", help="the case's name")
    add.add_argument("--group", help="the group that it counts towards")
    add.add_argument("--raises", metavar="ERROR", help="the exception that the call must raise")
    add.add_argument("--visible", action="store_true", help="let students see it")
    add_no_sandbox(add)


def main(options: Namespace) -> int:
    problem, style = find_problem(options.problem), style_for(sys.stdout)
    groups = problem.groups if problem.states_groups else {}
    if options.group and groups and options.group not in groups:
        raise InputError(f"unknown group `{options.group}`: {suggestion(options.group, groups)}")
    with Sandbox() as sandbox, Grader(problem, sandbox) as grader:
        if options.call is not None:
            case, name = case_from_call(grader, options.call, options.raises), ""
        elif checked := breaking_case(grader, read_submission(options.wrong)):
            case, name = checked.case, f"catches {os.path.basename(options.wrong)}"
        else:
            print(style(f"No small input was found that breaks {options.wrong}.", "yellow"))
            return 1
    for stored in problem.cases:
        if stored.script == case.script:
            where = f"{problem.path}:{stored.line}"
            print(style(f"{where}: the case `{stored.name}` already has that input."))
            return 0
    group = options.group or default_group(problem)
    case = case._replace(name=options.name or name, group=group, visible=options.visible)
    append_cases(problem, [case])
    print(style(f"Added to {problem.path}:", "bold", "green"))
    print("  " + style(f"- {case_entry(problem, case)}"))
    return 0
