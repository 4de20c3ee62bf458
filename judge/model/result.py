"""What judging one submission found. Every report is made from this alone."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

MAX_SCORE = 100
_EXPLANATION = (
    "reason",
    "counterexample",
    "traceback",
    "printed",
    "hints",
    "mistake",
    "picture",
    "examples",
)


class Verdict(StrEnum):
    """How a case, a group or a whole submission fared."""

    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Verdict.AC: "Accepted",
    Verdict.WA: "Wrong answer",
    Verdict.TLE: "Time limit exceeded",
    Verdict.MLE: "Memory limit exceeded",
    Verdict.OLE: "Output limit exceeded",
    Verdict.RE: "Runtime error",
    Verdict.CE: "Compile error",
    Verdict.JE: "Judge error",
}


class CaseResult(NamedTuple):
    """The verdict on one case."""

    name: str
    group: str
    visible: bool
    verdict: Verdict | None = None  # None if the case was not run.
    time_ms: float | None = 0.0  # None where a student may not see it.
    reason: str = ""
    credit: float | None = None  # The share of its points that a failed test gave.


class GroupResult(NamedTuple):
    """The verdict and the score for one all-or-nothing group of cases."""

    name: str
    verdict: Verdict | None
    score: float
    max_score: float
    cases: int


class SourceLine(NamedTuple):
    """One step of a traceback."""

    place: str  # Such as `solution.py, line 4`.
    function: str
    text: str
    column: int = 0


class Counterexample(NamedTuple):
    """A call that the submission gets wrong, as small as could be found."""

    function: str
    args: dict[str, Any]
    expected: Any
    got: Any
    returned: bool  # If not, `got` is None and means nothing.
    raises: str | None  # The exception that was expected, in place of a value.
    sizes: dict[str, int]
    one_of_many: bool  # Whether other results than the expected one are right too.
    steps: Sequence[str] = ()  # Python up to the step that failed, unless it is one plain call.
    given: Mapping[str, str] = {}  # Its input and its files, each under a label.
    texts: Sequence[str] = ()  # Where text differs: its label, the expected one and the one got.


class ExampleRun(NamedTuple):
    """What a submission did on one visible case."""

    name: str
    text: str  # Its steps, each with what it gave.
    printed: str
    failure: str


class Curve(NamedTuple):
    """How time or memory grows with one size."""

    points: tuple[tuple[int, float], ...]  # The size, and seconds or bytes.
    exponent: float | None  # None if too little could be measured.
    poor_fit: bool


class Trend(NamedTuple):
    """How one measure grows with one size, for the submission and the reference."""

    measure: str  # "time" or "memory"
    size: str
    submission: Curve
    reference: Curve
    declared: float | None


class Growth(NamedTuple):
    """All that `--growth` measured."""

    trends: tuple[Trend, ...]
    declared: dict[str, str]
    note: str = ""


class Result(NamedTuple):
    """The verdict, the score and the explanation for one submission."""

    problem: str
    submission: str
    verdict: Verdict
    score: float | None  # None for JE, which is never a score.
    seed: int | None  # None where a student may not see it.
    sandbox: tuple[str, ...]  # Empty if the code was not confined.
    time_limit_ms: float
    confined: bool = True
    max_score: int = MAX_SCORE
    groups: tuple[GroupResult, ...] = ()
    cases: tuple[CaseResult, ...] = ()
    reason: str = ""
    counterexample: Counterexample | None = None
    traceback: tuple[SourceLine, ...] = ()
    printed: str = ""
    hints: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    growth: Growth | None = None
    from_hidden_case: bool = False  # Whether the explanation gives a hidden case away.
    mistake: str = ""  # The same for submissions that go wrong in the same way.
    picture: str = ""  # The counterexample as SVG.
    exception: str = ""  # The name of the one that `reason` tells of.
    test: str = ""  # The name of the test that it tells of.
    examples: tuple[ExampleRun, ...] = ()  # For Run on the web, like the next field.
    printed_outside: str = ""

    @property
    def accepted(self) -> bool:
        return self.verdict is Verdict.AC

    def without_explanation(self) -> "Result":
        """For a result that cannot be stored or shown whole. Its grade still stands."""
        cases = tuple(case._replace(reason="") for case in self.cases)
        blanks: Any = {name: self._field_defaults[name] for name in _EXPLANATION}
        notes = ("The details of this result could not be shown.",)
        return self._replace(**blanks, cases=cases, notes=notes)


def judge_failure(problem: str, submission: str, reason: str) -> Result:
    return Result(problem, submission, Verdict.JE, None, 0, (), 0, reason=reason)
