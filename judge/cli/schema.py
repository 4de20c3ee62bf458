"""`judge schema`"""

from argparse import Namespace

from judge.problem.schema import schema_text


def main(options: Namespace) -> int:
    print(schema_text(options.name), end="")
    return 0
