"""What a student reads and fills in: the statements, the starter code and the notebook."""

import json
from collections.abc import Sequence

from judge.base.times import show_time
from judge.model import Assignment, Problem
from judge.report.grades import describe_counting
from judge.report.statement import examples_of, facts_of, statement_of


def statement_page(problem: Problem, *, level: str = "#") -> str:
    examples = "\n\n".join(example.text for example in examples_of(problem))
    fence = "````" if "```" in examples else "```"
    parts = [
        f"{level} {problem.title}",
        " · ".join(facts_of(problem)),
        statement_of(problem).strip(),
    ]
    return (
        "\n\n".join(
            parts + [f"{level}# Examples", f"{fence}\n{examples}\n{fence}"] * bool(examples)
        )
        + "\n"
    )


def answer_files(stem: str, problems: Sequence[Problem], *, notebook: bool) -> dict[str, str]:
    """For each problem, the file that answers it. A program or a named module has its own."""

    def file_for(problem: Problem) -> str:
        is_module = problem.tests and not problem.rules.reads_variables
        if is_module or problem.rules.runs_programs or not problem.rules.runs_steps:
            return f"{problem.environment.module or problem.name.replace('-', '_')}.py"
        return f"{stem}.ipynb" if notebook else f"{problem.environment.module or stem}.py"

    return {problem.name: file_for(problem) for problem in problems}


def starter_text(filename: str, title: str, problems: Sequence[Problem]) -> str:
    if filename.endswith(".py"):
        return "\n\n".join(one.starter.strip("\n") + "\n" for one in problems)
    cells = [("markdown", f"# {title}")]
    for problem in problems:
        cells += [
            ("markdown", statement_page(problem, level="##")),
            ("code", problem.starter.strip("\n")),
        ]
        cells.append(("code", f"import judge; judge.check({json.dumps(problem.name)})"))
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    written = [
        {"cell_type": kind, "id": f"cell-{at}", "metadata": {}, "source": text.splitlines(True)}
        | (unrun if kind == "code" else {})
        for at, (kind, text) in enumerate(cells)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return json.dumps(
        {"cells": written, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}, indent=1
    )


def readme(
    assignment: Assignment, problems: Sequence[Problem], files: dict[str, str], untried: list[str]
) -> str:
    """`untried` are the problems that have no case for students."""
    runs = dict.fromkeys(f"judge run {files[name]}" for name in files if name not in untried)
    times = {"is due": assignment.due, "closes": assignment.closes}
    rules = [
        f"It {what} {show_time(when, assignment.zone)}." for what, when in times.items() if when
    ]
    rules += [f"It counts {describe_counting(assignment)}."] * bool(assignment.name)
    rows = [
        f"| [{one.title}]({one.name}.md) | {assignment.points[one.name]:g} | `{files[one.name]}` |"
        for one in problems
    ]
    return "\n".join([
        f"# {assignment.title}", "", *[" ".join(rules), ""] * bool(rules),
        "| Problem | Points | Write your answer in |", "|---|---|---|", *rows, "",
        "To test your work, open a terminal in this folder and run:", "",
        "```sh", *runs, "```", "",
        "This tries the examples and some practice cases. Your grade comes from others too.",
        "On Windows and macOS, add `--no-sandbox`. The cases are in the hidden folder `.judge`.",
        *(f"There is no case to try at home for {name}." for name in untried),
        "",
    ])  # fmt: skip
