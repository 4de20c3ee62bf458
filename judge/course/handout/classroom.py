"""A workflow with which GitHub Classroom runs a handout's cases on each push."""

import shlex
from collections.abc import Sequence

from judge.course.gradescope.build import own_files, packages_needed
from judge.course.handout.problem_copy import as_yaml
from judge.model import Assignment, Problem
from judge.problem.catalog import HANDOUT_FOLDER

_TO_READ_PROBLEMS = ("jsonschema", "pyyaml")


def classroom_files(assignment: Assignment, problems: Sequence[Problem]) -> dict[str, bytes]:
    """The judge comes along, since the workflow has nowhere else to get it."""
    install = shlex.join(["pip", "install", *_TO_READ_PROBLEMS, *packages_needed(problems)])
    ids = [f"p{at}" for at in range(1, len(problems) + 1)]
    tests = [
        {
            "name": problem.title.replace("${{", ""),
            "id": identity,
            "uses": "classroom-resources/autograding-command-grader@v1",
            "with": {
                "test-name": problem.name,
                "command": (
                    f"env PYTHONPATH={HANDOUT_FOLDER} python -P -m judge run . --problem "
                    f"{shlex.quote(problem.name)}"
                ),
                "timeout": 10,
                "max-score": round(assignment.points[problem.name]),
            },
        }
        for identity, problem in zip(ids, problems)
    ]
    report = {
        "uses": "classroom-resources/autograding-grading-reporter@v1",
        "env": {f"{one.upper()}_RESULTS": f"${{{{steps.{one}.outputs.result}}}}" for one in ids},
        "with": {"runners": ",".join(ids)},
    }
    steps = [
        {"uses": "actions/checkout@v4"},
        {"uses": "actions/setup-python@v5", "with": {"python-version": "3.12"}},
        {"run": install},
    ]
    job = {"runs-on": "ubuntu-latest", "if": "github.actor != 'github-classroom[bot]'"}
    workflow = {
        "name": "Autograding Tests",
        "on": ["push", "repository_dispatch"],
        "permissions": {"checks": "write", "actions": "read", "contents": "read"},
        "jobs": {"run-autograding-tests": job | {"steps": [*steps, *tests, report]}},
    }
    files = {f"{HANDOUT_FOLDER}/{name}": data for name, data in own_files().items()}
    return files | {".github/workflows/classroom.yml": as_yaml(workflow).encode()}
