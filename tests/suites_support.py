"""Problems that are made of an instructor's tests."""

from pathlib import Path

from support import make_open_problem, run, write


def make_suite(reference, tests, spec="tests: [test_work.py]", **files):
    """The tests import the submission as `work`. `files` are further modules."""
    path = make_open_problem(reference, f"module: work\n{spec}\n", test_work=tests, **files)
    return path.parent


def add_file(name, text):
    return write(Path("problems/test", name), text)


def passes(source):
    """Whether the source passes each test, by the test's name."""
    result = run(source)
    assert result.verdict != "JE", result.reason
    return {case.name: case.verdict == "AC" for case in result.cases}
