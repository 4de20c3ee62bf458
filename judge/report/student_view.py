"""What a student may see of a result: nothing that came out of a hidden case."""

import builtins

from judge.model import CaseResult, Result, Verdict

_ALWAYS_SHOWN = ["problem", "submission", "verdict", "score", "max_score", "groups", "hints"]
_ALWAYS_SHOWN += ["notes", "sandbox", "confined", "time_limit_ms", "from_hidden_case", "test"]
_IF_VISIBLE = ["reason", "exception", "counterexample", "traceback", "printed", "picture"]
_IF_VISIBLE += ["examples", "printed_outside"]
_ON_A_HIDDEN_CASE = {
    Verdict.WA: "gives a wrong result",
    Verdict.TLE: "is over the time limit",
    Verdict.MLE: "is over the memory limit",
    Verdict.OLE: "prints too much",
}


def for_student(result: Result) -> Result:
    """Built from the allowed fields alone, so that a new field stays hidden until it is listed."""
    allowed = {name: getattr(result, name) for name in _ALWAYS_SHOWN}
    shown = Result(**allowed, seed=None, cases=tuple(map(_case_for_student, result.cases)))
    if result.verdict is Verdict.JE:
        return shown._replace(reason="The judge failed. Please tell the course staff.")
    if result.from_hidden_case and result.test:
        return shown._replace(
            reason=f"Your code {_what_it_did(result)} in the hidden test {result.test}."
        )
    if result.from_hidden_case:
        subject = "function" if getattr(result.counterexample, "function", True) else "code"
        return shown._replace(reason=f"Your {subject} {_what_it_did(result)} on a hidden case.")
    return shown._replace(**{name: getattr(result, name) for name in _IF_VISIBLE})


def _case_for_student(case: CaseResult) -> CaseResult:
    if case.visible:
        return CaseResult(case.name, case.group, True, case.verdict, case.time_ms, case.reason)
    # A program can choose how long it runs, and so could spell out a hidden input in times.
    return CaseResult(case.name, case.group, False, case.verdict, None)


def _what_it_did(result: Result) -> str:
    if result.verdict in _ON_A_HIDDEN_CASE:
        return _ON_A_HIDDEN_CASE[result.verdict]
    name = result.exception
    kind = getattr(builtins, name, None)
    is_builtin = isinstance(kind, type) and issubclass(kind, BaseException)
    return f"raises {name}" if is_builtin else "stops with an error"
