"""What became of one test, from pytest's reports on it."""

import inspect
import linecache
import re
import textwrap
from collections.abc import Callable
from typing import Any

import pytest

_MAX_LINES, _MAX_MESSAGE = 25, 3000
_ADVICE = re.compile(r"\n\s*(Use -v to get more diff|.*use '-vv' to show|Diff is \d+ char.*)")


class Outcome:
    """Keeps the first failure or skip of a test, of its set-up, or of any subtest."""

    def __init__(self) -> None:
        self.state, self.message = "passed", ""
        self.error: BaseException | None = None

    def add(self, report: Any, error: BaseException | None) -> None:
        is_expected = hasattr(report, "wasxfail")
        if self.state == "failed" or (report.passed and not is_expected):
            return
        self.state, self.error = "failed" if report.failed else "skipped", error
        self.message = explanation(error) if error else str(report.longrepr)
        if is_expected:
            self.message = f"it is marked as expected to fail {report.wasxfail}".strip()
        if context := getattr(report, "context", None):
            values = (f"{name}={value}" for name, value in context.kwargs.items())
            self.message += f"\nIn the subtest {', '.join([*filter(None, [context.msg]), *values])}"

    def fields(
        self, origins: dict[int, bytes], is_test_file: Callable[[str], bool]
    ) -> dict[str, Any]:
        """`origin` is where the submission raised the exception, if it did."""
        causes = self.error and (self.error, self.error.__context__)
        origin = next((origins[id(one)] for one in causes or () if id(one) in origins), b"")
        is_assertion = isinstance(self.error, AssertionError | pytest.fail.Exception)
        is_own = id(self.error) in origins or not is_assertion
        lines = _lines(self.error, is_test_file) if self.error else []
        message = self.message[:_MAX_MESSAGE]
        return {"state": self.state, "message": message, "lines": lines, "origin": origin * is_own}


def explanation(error: BaseException) -> str:
    """As pytest shows it, with any falsifying example."""
    if type(error).__module__.endswith("doctest"):
        return _doctest_explanation(getattr(error, "failures", [error])[0])
    inner = getattr(error, "exceptions", None) if type(error) is ExceptionGroup else None
    info = pytest.ExceptionInfo.from_exc_info((type(error), error, error.__traceback__))  # type: ignore[arg-type]
    text = explanation(inner[0]) if inner else info.exconly(tryshort=True)
    text = re.sub(r"^AssertionError: (?=assert)|^submission\.", "", text)
    return re.sub(r"\n\s*\n", "\n", _ADVICE.sub("", text))


def _doctest_explanation(failure: Any) -> str:
    """pytest's own has a traceback with the sandbox's paths."""
    example, raised = failure.example, getattr(failure, "exc_info", None)
    got = explanation(raised[1]) if raised else failure.got
    code = ">>> " + example.source.strip().replace("\n", "\n... ")
    wanted, given = (
        textwrap.indent(one.rstrip() or "nothing", "    ") for one in (example.want, got)
    )
    return f"{code}\nExpected:\n{wanted}\nGot:\n{given}"


def _lines(error: BaseException, is_test_file: Callable[[str], bool]) -> list[str]:
    """The test, up to the statement that failed."""
    trace = error.__traceback__
    while trace and not is_test_file(trace.tb_frame.f_code.co_filename):
        trace = trace.tb_next
    if trace is None:
        return []
    code, place = trace.tb_frame.f_code, inspect.getframeinfo(trace, 0).positions
    last = max(trace.tb_lineno, (place and place.end_lineno) or 0)
    # Other lines at the top of the file may belong to hidden tests.
    first = trace.tb_lineno if code.co_name == "<module>" else code.co_firstlineno
    lines = linecache.getlines(code.co_filename)[first - 1 : last]
    start = next((at for at, line in enumerate(lines) if line.lstrip().startswith("def ")), 0)
    return textwrap.dedent("".join(lines[start:][-_MAX_LINES:])).splitlines()
