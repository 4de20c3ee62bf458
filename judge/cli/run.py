"""`judge run`"""

import sys
from argparse import ArgumentParser, Namespace

from judge.base.errors import InputError
from judge.base.files import write_whole
from judge.cli.options import PROBLEM_HELP
from judge.grading.single import judge_file
from judge.model import Verdict
from judge.report.style import style_for
from judge.report.text import to_text


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a Python file, a notebook, or a zip of several")
    add("--problem", metavar="P", help=f"{PROBLEM_HELP} (default: told from the code)")
    add("--seed", metavar="N", type=int, default=0, help="draw other random cases")
    add("--json", action="store_true", help="print the result as one JSON object")
    add("--junit", metavar="XML", help="also write the result as JUnit XML")
    add("--growth", action="store_true", help="measure how time and memory grow")
    add("--no-sandbox", action="store_true", help="run your own code unconfined")


def main(options: Namespace) -> int:
    if options.junit and options.junit.lower().endswith((".py", ".ipynb", ".zip", ".yaml")):
        raise InputError(f"{options.junit}: --junit writes over its file: name one such as out.xml")
    how = {"seed": options.seed, "growth": options.growth, "confined": not options.no_sandbox}
    result = judge_file(options.file, options.problem, **how)
    if options.json:
        from judge.report.as_json import json_text

        print(json_text(result), flush=True)
    else:
        print(to_text(result, style_for(sys.stdout)), end="", flush=True)
    if options.junit:
        from judge.report.junit import to_junit

        write_whole(options.junit, to_junit(result).encode())
    return {Verdict.AC: 0, Verdict.JE: 3}.get(result.verdict, 1)
