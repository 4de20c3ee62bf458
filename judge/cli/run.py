"""`judge run`"""

import os
import sys
from argparse import ArgumentParser, Namespace

from judge.base.errors import InputError
from judge.base.files import write_whole
from judge.cli.options import PROBLEM_HELP
from judge.report.style import style_for
from judge.sandbox.launch import start_server


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a Python file, a notebook, or a zip or a folder of several")
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--problem", metavar="P", help=f"{PROBLEM_HELP} (default: the one that the code answers)"
    )
    what.add_argument("--assignment", metavar="A", help="judge each of an assignment's problems")
    add(
        "--seed", metavar="N", type=int, default=0, help="the seed of the random cases (default: 0)"
    )
    add("--json", action="store_true", help="print the result as one JSON object")
    add("--junit", metavar="XML", help="also write the result as JUnit XML")
    add("--growth", action="store_true", help="measure how time and memory grow")


def main(options: Namespace) -> int:
    if options.junit and options.junit.lower().endswith((".py", ".ipynb", ".zip", ".yaml")):
        raise InputError(f"{options.junit}: --junit writes over its file: name one such as out.xml")
    # The sandbox's process starts on another core while the rest of the judge is imported.
    started = start_server() if sys.platform == "linux" and not options.no_sandbox else None
    from judge.grading.single import judge_file
    from judge.problem.catalog import HANDOUT_FILE
    from judge.report.text import to_text, total_text
    from judge.sandbox.sandbox import Sandbox

    is_in_a_handout = not options.problem and os.path.isfile(HANDOUT_FILE)
    path, standing = options.assignment or HANDOUT_FILE * is_in_a_handout, None
    with Sandbox(started=started) as sandbox:
        if path:
            from judge.course.own_work import judge_assignment
            from judge.problem.assignment import read_assignment

            how = *read_assignment(path), options.seed, options.growth
            results, standing = judge_assignment(sandbox, options.file, *how)
        else:
            results = [
                judge_file(sandbox, options.file, options.problem, options.seed, options.growth)
            ]
    is_whole = options.assignment or (standing and standing.grades[1:])
    if options.json:
        from judge.report.as_json import json_text

        print(json_text(results, standing if is_whole else None), flush=True)
    else:
        style = style_for(sys.stdout)
        texts = [to_text(result, style) for result in results]
        print(
            "\n".join(texts + ([total_text(standing, style)] if standing and is_whole else [])),
            end="",
            flush=True,
        )
    if options.junit:
        from judge.report.junit import to_junit

        write_whole(options.junit, to_junit(*results).encode())
    return max({"AC": 0, "JE": 3}.get(result.verdict, 1) for result in results)
