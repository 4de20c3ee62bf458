"""Stored cases of steps, from a solution's doctests and from `--example`."""

import ast
import re
import textwrap
from collections.abc import Container

from judge.authoring.new.declare import Spec
from judge.authoring.new.draft import Draft, reason_of, steps_entry, tolerance_for
from judge.authoring.verify.answers import first_that_prints
from judge.base.errors import InputError, ProblemCodeError
from judge.base.syntax import parse_quietly
from judge.grading.grader import Grader
from judge.model import steps_of

_MAX_DOCTESTS = 40


def example_entries(
    draft: Draft, base: Spec, known: Container[str] = (), about: str = ""
) -> list[str]:
    """Leaves out the `known` calls, and each doctest that the reference does not pass.

    With `about`, a doctest must use that name, and nothing else that the solution defines.
    """
    given = [
        one for one in draft.examples if ast.unparse(parse_quietly(one) or ast.Pass()) not in known
    ]
    entries = [steps_entry(f"example {at}", one, visible=True) for at, one in enumerate(given, 1)]
    for at, examples in enumerate(draft.solution.doctests[:_MAX_DOCTESTS], 1):
        if all(ast.unparse(parse_quietly(one.source) or ast.Pass()) in known for one in examples):
            continue
        words = set(re.findall(r"\w+", "".join(one.source for one in examples)))
        tree = draft.solution.tree
        if about and words & {getattr(one, "name", "") for one in tree.body} != {about}:
            continue
        text = "".join(
            ">>> " + textwrap.indent(one.source, "... ", lambda _: True)[4:] + one.want
            for one in examples
        )
        entry = steps_entry(f"doctest {at}", text, visible=True)
        try:
            draft.finish(base | {"cases": [entry]})
            entries.append(entry)
        except (InputError, ProblemCodeError) as error:
            start = examples[0].source.splitlines()[0][:50]
            draft.notices.append(
                f"The doctest that starts `{start}` was left out: {reason_of(error)}."
            )
    return entries


def finish_from_examples(draft: Draft, base: Spec, entries: list[str]) -> None:
    """Chooses how to compare from the reference's answers to these cases."""
    if not entries:
        why = " ".join(draft.notices[:2]) or "Give a call with --example."
        raise InputError(f"{draft.solution.path}: no case could be made. {why}")
    try:
        with Grader(problem := draft.load(base | {"cases": entries}), draft.sandbox) as grader:
            compare = tolerance_for([step.returned for case in grader.cases for step in case.steps])
            calls = [one.script for one in grader.cases if problem.is_call(steps_of(one.script))]
            compare |= {"stdout": "lines"} if first_that_prints(grader.reference, calls) else {}
        draft.finish(base | {"cases": entries, "compare": compare})
    except (InputError, ProblemCodeError) as error:
        raise InputError(
            f"{draft.solution.path}: no case could be made: {reason_of(error)}"
        ) from None
