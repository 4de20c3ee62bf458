"""Looks at the cases themselves: the lines and bounds that they reach, and repeats."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from judge.authoring.verify.findings import Finding, listed
from judge.authoring.verify.mutants import code_under_test
from judge.base.syntax import parse_quietly
from judge.grading.grader import Grader
from judge.inputs.domain import Domain, Measured, OutsideError, bound
from judge.inputs.forms import domain_for
from judge.model import Problem, arguments_of
from judge.problem import expressions
from judge.sandbox.runner import Runner

_TRACING_SLOWDOWN = 50
_NEAR = 0.9  # A case within a tenth of a bound has reached it.
_EXEMPT = "pragma: no cover"


def check_lines(grader: Grader) -> Iterator[Finding]:
    problem = grader.problem
    # A variable's lines run while the file is loaded. Mutants show what tests leave out.
    if problem.rules.reads_variables or problem.tests:
        return
    reference, limits = problem.reference, problem.limits
    unrun = _statements(problem)
    stretched = limits._replace(seconds=limits.seconds * _TRACING_SLOWDOWN)
    with Runner(grader.sandbox, reference, stretched) as runner:
        for case in sorted(grader.cases, key=lambda case: len(case.script)):
            if not unrun:
                break
            run = set(runner.run(case.script, probe="lines").findings)
            unrun = [lines for lines in unrun if run.isdisjoint(lines)]
    if not unrun:
        yield Finding("ok", "The cases run every line of the reference.")
        return
    path, text = problem.path_of(problem.reference_file), problem.reference_source.split("\n")
    step = f"Add a case that does with `judge case add {problem.handle} CALL`, or remove them."
    details = tuple(f"{path}:{lines.start}: {text[lines.start - 1].strip()}" for lines in unrun)
    yield Finding("weakness", "No case runs these lines of the reference.", step, details)


def _statements(problem: Problem) -> list[range]:
    """The lines of each simple statement that a case could run."""
    source = problem.reference_source
    text, tree = source.split("\n"), parse_quietly(source) or ast.Module([], [])
    found = {
        range(node.lineno, (node.end_lineno or node.lineno) + 1)
        for definition in code_under_test(problem, tree)
        for inner in ast.walk(definition)
        if isinstance(inner, ast.FunctionDef) or problem.rules.runs_programs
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
            if own := domain_for(grader.problem, domain, case.script):
                measured.append(own.measure(arguments_of(case.script)))
    if unreached := [*_unreached_sizes(domain, measured), *_unreached_values(domain, measured)]:
        step = "Add a case there or a block with `large: true`, or narrow the bound."
        yield Finding("warning", f"No case reaches the bound {listed(unreached)}.", step)


def _unreached_sizes(domain: Domain, measured: list[Measured]) -> Iterator[str]:
    for name, (least, most) in domain.sizes.items():
        seen = [one.sizes[name] for one in measured if name in one.sizes]
        ends = dict.fromkeys((least, most) if measured else ())
        yield from (f"{name} = {end:,}" for end in ends if end not in seen)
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


def check_duplicates(problem: Problem) -> Iterator[Finding]:
    first: dict[bytes, str] = {}
    repeats = [
        f"{problem.path}:{case.line}: `{case.name}` repeats `{first[case.script]}`"
        for case in problem.cases
        if first.setdefault(case.script, case.name) != case.name
    ]
    if repeats:
        yield Finding("warning", "Some cases are duplicates.", "Remove them.", tuple(repeats))
