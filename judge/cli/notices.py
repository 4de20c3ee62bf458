"""What staff are told before a class is judged."""

import sys
from argparse import Namespace
from collections.abc import Sequence

from judge.model import Problem
from judge.problem.catalog import hiding_note
from judge.report.style import harmless


def tell_of_known_seed(seed: int, options: Namespace) -> None:
    if seed == 0 and options.seed is None:
        _tell(
            f"{options.out} keeps seed 0, whose cases anyone with the problem's files can draw. "
            "For secret ones, use a new folder, or give a long --seed once."
        )


def tell_of_hidden_problems(problems: Sequence[Problem]) -> list[str]:
    notes = list(filter(None, map(hiding_note, problems)))
    for note in notes:
        _tell(note)
    return notes


def _tell(message: str) -> None:
    print(harmless(message), file=sys.stderr, flush=True)
