"""The options that several commands share."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable

DEFAULT_PORT = 8000
SITE_FOLDER = "judge-results"
PROBLEM_HELP = "a problem's name, its folder or its YAML file"


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def positive_number(text: str) -> float:
        if not 0 < (number := kind(text)) < 1e6:
            raise ValueError(text)
        return number

    return positive_number


def add_seed(parser: ArgumentParser) -> None:
    summary = "the seed of the random cases (default: a secret one, which is kept with --out)"
    parser.add_argument("--seed", metavar="N", type=int, help=summary)


def add_jobs(parser: ArgumentParser) -> None:
    summary = "how many submissions to judge at once (default: one for each core)"
    parser.add_argument("--jobs", metavar="N", type=positive(int), help=summary)


def site_address(text: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+/?", text):
        raise ArgumentTypeError(f"`{text}` must be like https://judge.example.edu, with no path")
    return text.rstrip("/").lower()


def add_no_sandbox(parser: ArgumentParser, *, is_of_use: bool = True) -> None:
    """A command that runs no code takes it too, so that one habit serves for all."""
    summary = (
        "run code without the sandbox, which Windows and macOS lack" if is_of_use else SUPPRESS
    )
    parser.add_argument("--no-sandbox", action="store_true", help=summary)
