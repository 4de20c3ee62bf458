"""`judge gradescope`"""

from argparse import Namespace

from judge.classroom.gradescope import build_autograder
from judge.files import write_whole
from judge.judging.packet import make_packet
from judge.problem.catalog import find_problems
from judge.report.style import harmless
from judge.result import MAX_SCORE
from judge.sandbox.sandbox import Sandbox


def main(options: Namespace) -> int:
    with Sandbox() as sandbox:
        packets = [
            make_packet(one, options.seed, sandbox) for one in find_problems(options.problems)
        ]
    points = options.points or MAX_SCORE * len(packets)
    write_whole(options.out, build_autograder(packets, points))
    print(harmless(f"Wrote {options.out}. Upload it as the autograder, worth {points:g} points."))
    return 0
