"""`judge adjust`"""

from argparse import ArgumentParser, Namespace

from judge.base.errors import InputError
from judge.cli.adjustments import add_common_options, carry_out
from judge.model import Change, name_of


def add_options(parser: ArgumentParser) -> None:
    add_common_options(parser)
    parser.add_argument(
        "--problem", metavar="P", default="", help="the problem (default: the whole assignment)"
    )
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--score", metavar="N", type=float, help="the problem's score, out of 100")
    what.add_argument(
        "--excuse",
        action="store_true",
        help="leave the problem or the assignment out of their total",
    )
    what.add_argument(
        "--days-late",
        metavar="N",
        type=int,
        help="say how late their work was, if the download only marks it as late",
    )
    what.add_argument("--undo", action="store_true", help="take the latest adjustment back")


def main(options: Namespace) -> int:
    is_path = options.problem.endswith((".yaml", "/")) or "/" in options.problem
    problem = name_of(options.problem) if is_path else options.problem
    if options.undo:
        return carry_out(options, problem, None, set(Change) - {Change.EXTENSION})
    if not options.why.strip():
        raise InputError("judge adjust: give the reason with --why")
    if options.score is not None and not problem:
        raise InputError("judge adjust: --score is for one problem, so add --problem")
    if options.days_late is not None:
        return carry_out(options, "", lambda _: (Change.DAYS_LATE, options.days_late), ())
    wish = (Change.EXCUSE, 0) if options.excuse else (Change.SCORE, options.score)
    return carry_out(options, problem, lambda _: wish, ())
