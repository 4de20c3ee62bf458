"""`judge schema`"""

from argparse import ArgumentParser, Namespace

from judge.problem.schema import schema_text


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name",
        nargs="?",
        choices=("problem", "assignment", "result"),
        default="problem",
        help="which one (default: problem)",
    )


def main(options: Namespace) -> int:
    print(schema_text(options.name), end="")
    return 0
