"""`judge list`"""

import sys
from argparse import Namespace

from judge.base.errors import InputError
from judge.problem.catalog import all_problems
from judge.report.style import style_for


def main(_options: Namespace) -> int:
    problems, broken = all_problems()
    style = style_for(sys.stdout)
    rows = [("Problem", "Title", "Topic", "Difficulty")] + [
        (one.name, one.title, one.teaching.topic, one.teaching.difficulty) for one in problems
    ]
    widths = [max(len(style(cell)) for cell in column) for column in zip(*rows)]
    for index, row in enumerate(rows):
        line = "   ".join(style(cell).ljust(width) for cell, width in zip(row, widths)).rstrip()
        print(line if index else style(line, "bold"), flush=True)
    if broken:
        raise InputError("\n".join(map(str, broken)))
    return 0
