"""`judge show`"""

import os
import sys
from argparse import ArgumentParser, Namespace

from judge.base.errors import InputError
from judge.base.files import write_whole
from judge.cli.options import PROBLEM_HELP
from judge.model import Problem
from judge.problem.catalog import find_problem
from judge.report.markdown import markdown_lines
from judge.report.statement import examples_of, facts_of, statement_of
from judge.report.style import Style, harmless, style_for
from judge.suite.examples import with_answered_examples


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="P", help=PROBLEM_HELP)
    parts = parser.add_mutually_exclusive_group()
    parts.add_argument("--starter", action="store_true", help="print the starter code alone")
    parts.add_argument("--hints", action="store_true", help="print the hints")
    parts.add_argument("--theory", action="store_true", help="print the theory page")
    parser.add_argument("--out", metavar="FILE", help="with --starter: write it to this new file")


def main(options: Namespace) -> int:
    problem, style = find_problem(options.problem), style_for(sys.stdout)
    if options.out:
        if not options.starter:
            raise InputError("judge show: --out writes the starter code, so add --starter")
        if os.path.lexists(options.out):
            raise InputError(f"{options.out}: this file already exists: choose another name")
        write_whole(options.out, problem.starter.encode())
        print(style(f"Wrote {options.out}. Fill it in, then try: judge run {options.out}"))
        return 0
    if options.starter:
        print(harmless(problem.starter), end="")
        return 0
    if options.hints:
        hints = enumerate(problem.teaching.hints, 1)
        lines = [line for at, hint in hints for line in markdown_lines(hint, style, f"{at}. ")]
    elif options.theory:
        lines = markdown_lines(problem.page(problem.teaching.theory), style)
    else:
        lines = _statement(problem, style, options.problem)
    print("\n".join(lines) or f"This problem has no {'hints' if options.hints else 'theory page'}.")
    return 0


def _statement(problem: Problem, style: Style, asked_as: str) -> list[str]:
    answered = examples_of(with_answered_examples(problem))
    gap = "\n\n" if problem.environment.has_workspace else "\n"
    examples = gap.join(example.text for example in answered).splitlines()
    more = {"starter": "the starter code", "hints": "hints", "theory": "the theory"}
    sections = [
        [style(problem.title, "bold"), style(" · ".join(facts_of(problem)), "dim")],
        markdown_lines(statement_of(problem), style),
        [style("Examples", "bold")] if examples else [],
        [("    " + style(line, "cyan")).rstrip() for line in examples],
        [
            style(f"judge show {asked_as} --{key:<9}{what}", "dim")
            for key, what in more.items()
            if key == "starter" or getattr(problem.teaching, key)
        ],
    ]
    return [line for section in sections if section for line in (*section, "")][:-1]
