"""`judge run`"""

import sys
from argparse import ArgumentParser, Namespace

from judge.base.errors import InputError
from judge.base.files import write_whole
from judge.cli.options import PROBLEM_HELP
from judge.report.style import style_for
from judge.sandbox.launch import start_server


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
    # The sandbox's process starts on another core while the rest of the judge is imported.
    started = start_server() if sys.platform == "linux" and not options.no_sandbox else None
    from judge.grading.single import judge_file
    from judge.report.text import to_text
    from judge.sandbox.sandbox import Sandbox

    with Sandbox(confined=not options.no_sandbox, started=started) as sandbox:
        result = judge_file(sandbox, options.file, options.problem, options.seed, options.growth)
    if options.json:
        from judge.report.as_json import json_text

        print(json_text(result), flush=True)
    else:
        print(to_text(result, style_for(sys.stdout)), end="", flush=True)
    if options.junit:
        from judge.report.junit import to_junit

        write_whole(options.junit, to_junit(result).encode())
    return {"AC": 0, "JE": 3}.get(result.verdict, 1)
