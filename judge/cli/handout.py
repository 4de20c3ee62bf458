"""`judge handout`"""

import os
import sys
from argparse import ArgumentParser, Namespace

from judge.base.files import read_whole
from judge.cli.assignments import assignment_of
from judge.course.handout.build import write_handout
from judge.model import MAX_FILE_MEGABYTES
from judge.problem.yaml_reader import Document
from judge.report.style import style_for


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="A", help="an assignment's YAML file, or one problem")
    add("--out", metavar="DIR", required=True, help="a new folder for the handout")
    add("--notebook", action="store_true", help="write a starter notebook, in place of a script")
    add("--classroom", action="store_true", help="add a workflow for GitHub Classroom")


def main(options: Namespace) -> int:
    source, style = options.source, style_for(sys.stdout)
    data = read_whole(source, max_megabytes=MAX_FILE_MEGABYTES) if os.path.isfile(source) else b""
    spec = Document(data, source).value
    is_assignment = os.path.isfile(source) and not (isinstance(spec, dict) and "reference" in spec)
    assignment, problems = assignment_of(source if is_assignment else None, [source])
    notebook = options.notebook or any(problem.rules.reads_variables for problem in problems)
    notices = write_handout(
        options.out, assignment, problems, notebook=notebook, classroom=options.classroom
    )
    print(style(f"Wrote {options.out}. Give students the whole folder, with its hidden files."))
    for notice in notices:
        print("\n".join(style.paragraph(notice, "yellow", lead="Note: ")))
    return 0
