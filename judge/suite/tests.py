"""Makes a case of each of an instructor's tests, once the reference is seen to pass it."""

from collections import Counter
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from judge.base.errors import ProblemCodeError
from judge.checking.checks import Checks
from judge.model import (
    Case,
    Channels,
    Ending,
    Step,
    TestRef,
    TestsEntry,
    packed_channels,
    script_of,
)
from judge.sandbox.runner import Runner


class TriedTest(NamedTuple):
    """A test, and how the reference fared in it."""

    case: Case
    state: str  # `passed`, `failed` or `skipped`.
    reason: str
    seconds: float
    is_left_out: bool

    @property
    def id(self) -> str:
        return self.case.test.id if self.case.test else ""


def cases_from_tests(checks: Checks) -> list[Case]:
    problem = checks.problem
    tried = try_tests(checks, with_left_out=False)
    for one in (one for one in tried if one.state == "failed"):
        raise ProblemCodeError(
            f"{problem.path}: the reference fails the test {one.id}: {one.reason.rstrip('.')}. "
            "Correct it, or name the test under `leave_out`."
        )
    cases = [one.case for one in tried if one.state == "passed"]
    used = {case.group for case in cases} | {case.group for case in problem.cases}
    used |= {block.group for block in problem.inputs.blocks}
    if empty := [name for name in problem.groups if name not in used] if used else ["tests"]:
        raise ProblemCodeError(f"{problem.path}: no test in `{empty[0]}` can be run")
    return cases


def try_tests(checks: Checks, *, with_left_out: bool) -> list[TriedTest]:
    """In the order in which they are judged. Raises ProblemCodeError if a file has no tests."""
    problem, tried = checks.problem, []
    assert problem.tests
    with checks.runner(problem.reference) as runner:
        cases = sorted(_named(_collect(checks, runner)), key=lambda case: not case.visible)
    with checks.runner(problem.reference) as runner:
        for case in cases:
            assert case.test
            is_left_out = any(is_named(case.test.id, name) for name in problem.tests.left_out)
            if with_left_out or not is_left_out:
                tried.append(TriedTest(*_try(checks, runner, case), is_left_out))
    return tried


def is_named(test_id: str, name: str) -> bool:
    """By its whole id, its file, its class or its function. A name may hold `*`."""
    parts = test_id.partition("[")[0].split("::")
    runs = ["::".join(parts[i:j]) for j in range(len(parts) + 1) for i in range(j)]
    return f"::{test_id}".endswith(f"::{name}") or any(fnmatchcase(run, name) for run in runs)


def _collect(checks: Checks, runner: Runner) -> list[Case]:
    problem, cases = checks.problem, []
    entries = problem.tests.entries if problem.tests else ()
    for file in dict.fromkeys(entry.file for entry in entries):
        answer, observation, _ = checks.pytest.order(runner, "list", file)
        if not answer.get("tests"):
            stopped = "" if answer else checks.stopped(observation).reason
            reason = stopped or answer["message"] or "pytest finds no test in it"
            raise ProblemCodeError(f"{problem.path_of(file)}: with the reference, {reason}")
        own = [entry for entry in entries if entry.file == file]
        for line, name in ((entry.line, name) for entry in own for name in entry.only):
            if not any(is_named(test_id, name) for test_id, _ in answer["tests"]):
                raise ProblemCodeError(f"{problem.path}:{line}: {file} has no test `{name}`")
        for test_id, marks in answer["tests"]:
            chosen = [one for one in own if any(is_named(test_id, name) for name in one.only)]
            if not (chosen := chosen or [one for one in own if not one.only]):
                fix = f"add an item for the rest of {file}, with no `only`"
                raise ProblemCodeError(f"{problem.path}: no item of `tests` has {test_id}: {fix}")
            cases.append(_case(chosen[0], test_id, marks))
    return cases


def _case(entry: TestsEntry, test_id: str, marks: dict[str, Any]) -> Case:
    visible = marks["visibility"] == "visible" if marks["visibility"] else entry.visible
    weight = marks["weight"] if isinstance(marks["weight"], int | float) else None
    return Case(
        script_of([Step(test_id)]),
        packed_channels([Channels()]),
        name=f"{marks['number']} " if marks["number"] else "",
        group=entry.group,
        visible=visible and not marks["hide_errors"],
        test=TestRef(entry.file, test_id, weight and max(weight, 0)),
    )


def _named(cases: list[Case]) -> list[Case]:
    """Each by as little of its id as tells it apart. A hidden one's parameters are not shown."""
    ids = [case.test.id.partition("[") for case in cases if case.test]
    functions = {function: function.split("::") for function, _, _ in ids}
    uses = Counter(
        "::".join(parts[at:]) for parts in functions.values() for at in range(len(parts))
    )
    named, counts = [], Counter[str]()
    for case, (function, bracket, parameters) in zip(cases, ids):
        parts, counts[function] = functions[function], counts[function] + 1
        endings = ("::".join(parts[at:]) for at in reversed(range(len(parts))))
        name = case.name + next((one for one in endings if uses[one] == 1), function)
        name += bracket and (f"[{parameters}" if case.visible else f" #{counts[function]}")
        named.append(case._replace(name=name, group=case.group or name))
    return named


def _try(checks: Checks, runner: Runner, case: Case) -> tuple[Case, str, str, float]:
    assert case.test
    for _ in range(2):  # A stall of the machine must not fail the reference.
        answer, observation, messages = conversation = checks.pytest.run(runner, case)
        if observation.ending is not Ending.TIMED_OUT:
            break
    failure = checks.pytest.checked(case, conversation).failure
    operators = tuple(answer.get("operators", ()))
    case = case._replace(test=case.test._replace(operators=operators, messages=messages))
    state = "passed" if not failure else "skipped" if answer.get("state") == "skipped" else "failed"
    reason = " ".join(failure.reason.partition("\n +  where")[0].split()) if failure else ""
    reason = reason[-300:] if ">>> " in reason else reason[:300]  # A doctest's cause comes last.
    return case, state, reason, observation.seconds
