"""`judge import`"""

import os
import re
import sys
from argparse import ArgumentParser, Namespace

from judge.authoring.imports.kattis import import_package, is_package
from judge.authoring.imports.otter import import_notebook
from judge.authoring.new.scaffold import new_folder
from judge.base.errors import InputError
from judge.problem.catalog import SPEC_FILE
from judge.report.style import style_for
from judge.sandbox.sandbox import Sandbox


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path", metavar="PATH", help="an otter notebook, or a Kattis package's folder"
    )
    parser.add_argument("--name", help="the problem goes into problems/NAME (default: from PATH)")


def main(options: Namespace) -> int:
    path, style = options.path, style_for(sys.stdout)
    if os.path.isdir(path) and not is_package(path):
        raise InputError(f"{path}: this is not a Kattis package, which has problem.yaml and data")
    stem = os.path.basename(os.path.abspath(path)).removesuffix(".ipynb")
    name = options.name or re.sub(r"[^\w.-]+", "-", stem)
    with new_folder(name) as home, Sandbox() as sandbox:
        lost = (import_package if is_package(path) else import_notebook)(path, home, sandbox)
    print(style(f"Wrote {os.path.join('problems', name, SPEC_FILE)}", "bold", "green"))
    print("\n" + style("Not carried over:", "yellow") if lost else "Everything was carried over.")
    for item in lost:
        print("\n".join(style.paragraph(item, lead="  - ")))
    print(f"\nNext, run: judge verify {style(name)}")
    return 0
