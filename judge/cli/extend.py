"""`judge extend`"""

from argparse import ArgumentParser, Namespace

from judge.base.errors import InputError
from judge.base.times import EXAMPLE, read_time
from judge.cli.adjustments import add_common_options, carry_out
from judge.model import Assignment, Change


def add_options(parser: ArgumentParser) -> None:
    add_common_options(parser)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--until", metavar="WHEN", help=f"their new due time, such as {EXAMPLE}")
    what.add_argument("--undo", action="store_true", help="take the latest extension back")


def main(options: Namespace) -> int:
    def extension(assignment: Assignment) -> tuple[Change, float]:
        try:
            return Change.EXTENSION, read_time(options.until, assignment.zone).timestamp()
        except ValueError as error:
            raise InputError(f"judge extend: {error}") from None

    return carry_out(options, "", None if options.undo else extension, {Change.EXTENSION})
