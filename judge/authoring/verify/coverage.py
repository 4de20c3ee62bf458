"""Looks at the cases themselves: the lines and bounds that they reach, repeats, and answers."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from judge.authoring.verify.findings import Finding, listed
from judge.base.syntax import parse_quietly, reached_from
from judge.grading.grader import Grader
from judge.inputs.domain import Domain, Measured, OutsideError, bound
from judge.model import Problem, arguments_of
from judge.problem import expressions
from judge.sandbox.runner import Runner
from judge.values.codec import encode
from judge.values.places import parts_of

_TRACING_SLOWDOWN = 50
_NEAR = 0.9  # A case within a tenth of a bound has reached it.
_EXEMPT = "pragma: no cover"


def check_lines(grader: Grader) -> Finding:
    problem = grader.problem
    reference, limits = problem.reference, problem.limits
    unrun = _statements(reference.source, problem.function)
    stretched = limits._replace(seconds=limits.seconds * _TRACING_SLOWDOWN)
    with Runner(grader.sandbox, reference, stretched) as runner:
        for case in sorted(grader.cases, key=lambda case: len(case.script)):
            if not unrun:
                break
            run = set(runner.run(case.script, probe="lines").findings)
            unrun = [lines for lines in unrun if run.isdisjoint(lines)]
    if not unrun:
        return Finding("ok", "The cases run every line of the reference.")
    path, text = problem.path_of(problem.reference_file), reference.source.split("\n")
    step = f"Add a case that does with `judge case add {problem.handle} CALL`, or remove them."
    details = tuple(f"{path}:{lines.start}: {text[lines.start - 1].strip()}" for lines in unrun)
    return Finding("weakness", "No case runs these lines of the reference.", step, details)


def _statements(source: str, function: str) -> list[range]:
    """The lines of each simple statement that a call could run."""
    text, tree = source.split("\n"), parse_quietly(source) or ast.Module([], [])
    found = {
        range(node.lineno, (node.end_lineno or node.lineno) + 1)
        for definition in reached_from(tree, function)
        for inner in ast.walk(definition)
        if isinstance(inner, ast.FunctionDef)
        for node in ast.walk(inner)
        if isinstance(node, ast.stmt) and _does_something(node)
    }
    kept = [lines for lines in found if _EXEMPT not in text[lines.start - 1]]
    return sorted(kept, key=lambda lines: lines.start)


def _does_something(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Constant()) | ast.AnnAssign(value=None) | ast.Global() | ast.Nonlocal():
            return False
    return not hasattr(node, "body") and not isinstance(node, ast.Match)


def check_bounds(grader: Grader) -> Iterator[Finding]:
    domain, measured = grader.reference.domain, []
    for case in grader.cases:
        with suppress(OutsideError):
            measured.append(domain.measure(arguments_of(case.script)))
    if unreached := [*_unreached_sizes(domain, measured), *_unreached_values(domain, measured)]:
        step = "Add a case there or a block with `large: true`, or narrow the bound."
        yield Finding("warning", f"No case reaches the bound {listed(unreached)}.", step)


def _unreached_sizes(domain: Domain, measured: list[Measured]) -> Iterator[str]:
    for name, (least, most) in domain.sizes.items():
        seen = [one.sizes[name] for one in measured if name in one.sizes]
        yield from (f"{name} = {end:,}" for end in dict.fromkeys((least, most)) if end not in seen)
    for constraint in domain.constraints:
        amount, sign, ceiling = constraint.partition("<=")
        with suppress(KeyError, NameError, ValueError):
            if sign and not any(
                expressions.evaluate(amount, one.sizes)
                >= _NEAR * expressions.evaluate(ceiling, one.sizes)
                for one in measured
            ):
                yield f"`{constraint}`"


def _unreached_values(domain: Domain, measured: list[Measured]) -> Iterator[str]:
    for argument in domain.arguments:
        holding = [one for one in measured if argument.name in one.extremes]
        for end, (key, limit) in enumerate((("min", argument.min), ("max", argument.max))):
            if limit is not None and not any(
                abs(one.extremes[argument.name][end] - edge)
                <= (1 - _NEAR) * _scale(one, argument.name, edge)
                for one in holding
                if (edge := bound(limit, one.sizes)) is not None
            ):
                yield f"{key} {limit} of {argument.name}"


def _scale(measured: Measured, name: str, edge: float) -> float:
    """Whole numbers must meet a small bound exactly. Floats need only come near it."""
    extremes = measured.extremes[name]
    are_whole = all(type(end) is int for end in extremes)
    return abs(edge) or (0 if are_whole else max(map(abs, extremes)))


def check_answers(grader: Grader) -> Iterator[Finding]:
    rules, cases = grader.problem.rules, grader.cases
    if all(case.steps[-1].value == encode(None) and not case.in_place for case in cases):
        step = "Return the answer, or name the argument that is changed under `in_place`."
        yield Finding("weakness", "Every answer is None, so an empty function passes.", step)
    exact = not rules.checker and not rules.states_tolerance
    small = (case for case in cases if case.is_small)
    if exact and any(
        _fractions(case.steps[-1].returned) - _fractions(arguments_of(case.script))
        for case in small
    ):
        message = "Computed floats are compared exactly, so another order of arithmetic may fail."
        yield Finding("warning", message, "Add `compare: {tolerance: 1e-9}`.")


def check_duplicates(problem: Problem) -> Iterator[Finding]:
    first: dict[bytes, str] = {}
    repeats = [
        f"{problem.path}:{case.line}: `{case.name}` repeats `{first[case.script]}`"
        for case in problem.cases
        if first.setdefault(case.script, case.name) != case.name
    ]
    if repeats:
        yield Finding("warning", "Some cases are duplicates.", "Remove them.", tuple(repeats))


def _fractions(value: object) -> set[float]:
    return {part for _, part in parts_of(value) if type(part) is float and part % 1 > 0}
