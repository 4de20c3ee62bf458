"""What a student may see of a result: nothing that came out of a hidden case."""

import builtins

from judge.result import CaseResult, Result, Verdict

_ON_A_HIDDEN_CASE = {
    Verdict.WA: "gives a wrong result",
    Verdict.TLE: "is over the time limit",
    Verdict.MLE: "is over the memory limit",
    Verdict.OLE: "prints too much",
}


def for_student(result: Result) -> Result:
    # A program can choose how long it runs, so even a hidden case's time is rounded.
    cases = [
        case if case.visible else CaseResult(*case[:4], round(case.time_ms))
        for case in result.cases
    ]
    shown = result._replace(cases=tuple(cases), mistake="")
    if result.verdict is Verdict.JE:
        return shown._replace(reason="The judge failed. Please tell the course staff.")
    if not result.from_hidden_case:
        return shown
    name = result.reason.partition(":")[0]
    is_builtin = isinstance(kind := getattr(builtins, name, None), type) and issubclass(
        kind, BaseException
    )
    what = _ON_A_HIDDEN_CASE.get(
        result.verdict, f"raises {name}" if is_builtin else "stops with an error"
    )
    return shown._replace(
        reason=f"Your function {what} on a hidden case.",
        counterexample=None,
        traceback=(),
        printed="",
        picture="",
    )
