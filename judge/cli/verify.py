"""`judge verify`"""

import os
import sys
from argparse import ArgumentParser, Namespace

from judge.authoring.verify.findings import Finding
from judge.authoring.verify.run import findings_for
from judge.cli.options import PROBLEM_HELP
from judge.problem.catalog import SPEC_FILE, find_problem, known_paths, paths_in
from judge.report.style import Style, style_for
from judge.values.display import counted

_MARKS = {"ok": ("✓", "green"), "warning": ("!", "yellow"), "weakness": ("✗", "red")}
_MAX_DETAILS = 40


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="P", nargs="*", help=f"{PROBLEM_HELP} (default: all)")
    parser.add_argument("--fix", action="store_true", help="add the inputs that catch mutants")


def main(options: Namespace) -> int:
    here = [SPEC_FILE] if os.path.isfile(SPEC_FILE) else []
    names = options.problems or here or (paths_in("problems") or known_paths()).values()
    problems = [find_problem(name) for name in names]
    style, weak = style_for(sys.stdout), []
    for problem in problems:
        print(style(problem.name, "bold"), flush=True)
        for finding in findings_for(problem, fix=options.fix):
            print("\n".join(_lines(finding, style)), flush=True)
            if finding.level == "weakness":
                weak.append(problem.name)
        print()
    if weak:
        print(style(f"Not sound: {', '.join(dict.fromkeys(weak))}", "bold", "red"))
    else:
        print(style(f"Sound: {counted(len(problems), 'problem')}", "bold", "green"))
    return 1 if weak else 0


def _lines(finding: Finding, style: Style) -> list[str]:
    mark, colour = _MARKS[finding.level]
    first, *rest = style.paragraph(finding.message, lead="    ")
    lines = [f"  {style(mark, colour)} {first.lstrip()}", *rest]
    details = list(finding.details)
    if len(details) > _MAX_DETAILS:
        details[_MAX_DETAILS:] = ["…"]
    lines += ["      " + style(detail, "dim") for detail in details]
    if finding.next_step:  # On one line, so that a command in it can be copied.
        lines.append("    " + style(f"Next: {finding.next_step}", "cyan"))
    return lines
