"""A result as JUnit XML, for CI systems."""

from xml.etree import ElementTree

from judge.model import CaseResult, Result, Verdict
from judge.report.style import harmless
from judge.report.text import to_text

_ELEMENTS = {None: "skipped", Verdict.JE: "error", Verdict.CE: "error", Verdict.RE: "error"}


def to_junit(*results: Result) -> str:
    root = ElementTree.Element("testsuites")
    root.extend(map(_suite, results))
    for key in ("tests", "failures", "errors"):
        root.set(key, str(sum(int(suite.attrib[key]) for suite in root)))
    root.set("time", _seconds(1000 * sum(float(suite.attrib["time"]) for suite in root)))
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode") + "\n"


def _suite(result: Result) -> ElementTree.Element:
    # With no case run, a CI system would show an empty report as a success.
    cases = result.cases or (CaseResult("judging", "", True, result.verdict, 0, result.reason),)
    kinds = [_ELEMENTS.get(case.verdict, "failure") for case in cases if case.verdict != Verdict.AC]
    totals = {
        "tests": str(len(cases)),
        "failures": str(kinds.count("failure")),
        "errors": str(kinds.count("error")),
        "time": _seconds(sum(case.time_ms or 0 for case in cases)),
    }
    own = {"name": harmless(result.problem), "skipped": str(kinds.count("skipped"))}
    suite = ElementTree.Element("testsuite", totals | own)
    explanation: str | None = to_text(result)
    for case in cases:
        element = ElementTree.SubElement(
            suite,
            "testcase",
            name=harmless(case.name),
            classname=harmless(f"{result.problem}.{case.group}".removesuffix(".")),
            time=_seconds(case.time_ms or 0),
        )
        if case.verdict is None:
            ElementTree.SubElement(element, "skipped", message="An earlier case failed.")
        elif case.verdict is not Verdict.AC:
            kind = _ELEMENTS.get(case.verdict, "failure")
            details = {"type": case.verdict.value, "message": harmless(case.reason)}
            ElementTree.SubElement(element, kind, details).text = explanation
            explanation = None
    return suite


def _seconds(milliseconds: float) -> str:
    return f"{milliseconds / 1000:.3f}"  # Jenkins refuses more decimals.
