"""`judge run`"""

import sys
from argparse import Namespace

from judge.base.errors import InputError
from judge.base.files import write_whole
from judge.grading.single import judge_file
from judge.model.result import Verdict
from judge.report.style import style_for


def main(options: Namespace) -> int:
    if options.junit and options.junit.lower().endswith((".py", ".ipynb", ".zip", ".yaml")):
        raise InputError(f"{options.junit}: --junit writes over its file: name one such as out.xml")
    result = judge_file(
        options.file,
        options.problem,
        seed=options.seed,
        growth=options.growth,
        confined=not options.no_sandbox,
    )
    if options.json:
        import json

        from judge.report.as_json import to_json

        print(json.dumps(to_json(result), allow_nan=False), flush=True)
    else:
        from judge.report.text import to_text

        print(to_text(result, style_for(sys.stdout)), end="", flush=True)
    if options.junit:
        from judge.report.junit import to_junit

        write_whole(options.junit, to_junit(result).encode())
    return {Verdict.AC: 0, Verdict.JE: 3}.get(result.verdict, 1)
