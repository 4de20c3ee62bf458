"""The command line's grammar and help."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import NoReturn

import judge
from judge.base.errors import InputError

_PORT = 8000
_SITE_FOLDER = "judge-results"
_PROBLEM = "a problem's name, its folder or its YAML file"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{self.prog}: {message} (see `{self.prog} --help`)")


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def positive_number(text: str) -> float:
        if not 0 < (number := kind(text)) < 1e6:
            raise ValueError(text)
        return number

    return positive_number


def _add_seed(parser: ArgumentParser) -> None:
    summary = "draws the random cases (default: a secret one, which --out keeps)"
    parser.add_argument("--seed", metavar="N", type=int, help=summary)


def _add_jobs(parser: ArgumentParser) -> None:
    summary = "how many at once (default: one for each core that may be used)"
    parser.add_argument("--jobs", metavar="N", type=_positive(int), help=summary)


def _run(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a Python file, a notebook, or a zip of several"
    )
    parser.add_argument("--problem", metavar="P", help=f"{_PROBLEM} (default: told from the code)")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="draw other random cases")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument("--junit", metavar="XML", help="also write the result as JUnit XML")
    parser.add_argument("--growth", action="store_true", help="measure how time and memory grow")
    parser.add_argument("--no-sandbox", action="store_true", help="run your own code unconfined")


def _names(text: str) -> re.Pattern[str]:
    from judge.uploads.names import name_pattern

    try:
        return name_pattern(text)
    except ValueError as error:
        raise ArgumentTypeError(f"`{text}` is not a form of name: {error}") from None


def _grade(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", metavar="SOURCE", nargs="+", help="files, folders, or a course platform's zip")
    add(
        "--problem",
        metavar="P",
        action="append",
        required=True,
        help=f"{_PROBLEM}; may be repeated",
    )
    add("--out", metavar="DIR", required=True, help="where the results and reports go")
    _add_jobs(parser)
    _add_seed(parser)
    add("--each", choices=("student", "class"), help="what each folder or zip that you name holds")
    add("--names", metavar="FORM", type=_names, help="how files are named, as '{student}_*_{file}'")
    add("--gradebook", metavar="CSV", help="a Canvas or Moodle export to fill in")
    add("--column", metavar="NAME", help="the gradebook's column, if it has several")
    add("--points", type=_positive(float), help="what that column is out of, if it does not say")
    add("--groups", metavar="CSV", help="who is in which group, if the gradebook does not say")
    add("--cluster", metavar="ADDRESS", help="judge on the workers of this Dask scheduler")


def _gradescope(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="P", nargs="+", help=_PROBLEM)
    parser.add_argument("--out", metavar="ZIP", default="autograder.zip", help="the file to write")
    _add_seed(parser)
    parser.add_argument(
        "--points", type=_positive(float), help="the total (default: 100 a problem)"
    )


def _site_address(text: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+/?", text):
        raise ArgumentTypeError(f"`{text}` must be like https://judge.example.edu, with no path")
    return text.rstrip("/").lower()


def _deadline(text: str) -> float:
    from datetime import datetime

    try:
        whole_day = re.fullmatch(r"[\d-]+", text)
        return datetime.fromisoformat(f"{text} 23:59:59.999" if whole_day else text).timestamp()
    except ValueError:
        raise ArgumentTypeError(f"`{text}` must be like 2027-03-01T17:00+01:00") from None


def _serve(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", metavar="N", type=int, default=_PORT, help=f"default: {_PORT}")
    add("--host", default="127.0.0.1", help="the address to listen on; others need --roster")
    add("--roster", metavar="CSV", help="who may use it, in the columns name, id and role")
    add("--url", type=_site_address, help="the address that people use, behind a proxy")
    add("--problem", metavar="P", action="append", help="offer only these; may be repeated")
    add("--deadline", metavar="WHEN", type=_deadline, help="work after this is marked late")
    add(
        "--out", metavar="DIR", default=_SITE_FOLDER, help=f"its database (default: {_SITE_FOLDER})"
    )
    _add_jobs(parser)
    _add_seed(parser)


def _links(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("roster", metavar="CSV", help="the roster")
    add("--url", type=_site_address, default=f"http://127.0.0.1:{_PORT}", help="the site's address")
    add("--out", metavar="DIR", default=_SITE_FOLDER, help="as for judge serve")
    add("--reissue", metavar="ID", help="replace this person's link")


def _show(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="P", help=_PROBLEM)
    parts = parser.add_mutually_exclusive_group()
    parts.add_argument("--starter", action="store_true", help="print the starter code alone")
    parts.add_argument("--hints", action="store_true", help="print the hints")
    parts.add_argument("--theory", action="store_true", help="print the theory page")
    parser.add_argument("--out", metavar="FILE", help="with --starter: write it to this new file")


def _new(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the problem goes into problems/NAME")
    parser.add_argument("--from", dest="solution", metavar="FILE", help="a right solution")
    parser.add_argument("--function", help="which function, if the file has several")


def _case(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="add")
    add = actions.add_parser("add", help="append a case, with the reference's answer")
    add.add_argument("problem", metavar="P", help=_PROBLEM)
    origin = add.add_mutually_exclusive_group(required=True)
    origin.add_argument("call", metavar="CALL", nargs="?", help="such as 'clamp(2, 0, 5)'")
    origin.add_argument(
        "--from", dest="wrong", metavar="FILE", help="find the smallest input that breaks this file"
    )
    add.add_argument("--name", help="the case's name")
    add.add_argument("--group", help="the group that it counts towards")
    add.add_argument("--raises", metavar="ERROR", help="the exception that the call must raise")
    add.add_argument("--visible", action="store_true", help="let students see it")


def _verify(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="P", nargs="*", help=f"{_PROBLEM} (default: all)")
    parser.add_argument("--fix", action="store_true", help="add the inputs that catch mutants")


def _schema(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", choices=("problem", "result"), default="problem")


_COMMANDS: dict[str, tuple[str, str, Callable[[ArgumentParser], None] | None]] = {
    "run": ("run", "judge one submission", _run),
    "grade": ("grade", "grade a class, and write its reports", _grade),
    "gradescope": ("gradescope", "build an autograder for Gradescope", _gradescope),
    "serve": ("serve", "run the online judge", _serve),
    "links": ("links", "print private links for a roster, as CSV", _links),
    "list": ("listing", "list the problems", None),
    "show": ("show", "read a problem, or get its starter code", _show),
    "doctor": ("doctor", "try each of the sandbox's guards on this machine", None),
    "new": ("new", "write a problem from a solution", _new),
    "case": ("case", "add a case to a problem", _case),
    "verify": ("verify", "look for weak or unfair tests", _verify),
    "schema": ("schema", "print the JSON Schema of problems or of results", _schema),
}


def parse_options(words: list[str]) -> Namespace:
    parser = _Parser(prog="judge", description=judge.__doc__)
    parser.add_argument("--version", action="version", version=f"judge {judge.__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    # Building a parser takes a millisecond, so only the one that is asked for is built.
    for name in [word for word in words[:1] if word in _COMMANDS] or _COMMANDS:
        module, summary, add_options = _COMMANDS[name]
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        command.set_defaults(module=module)
        if add_options:
            add_options(command)
    return parser.parse_args(words or ["--help"])
