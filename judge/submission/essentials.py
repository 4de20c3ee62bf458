"""Keeps the part of a notebook that one function needs, so that scratch work is never run."""

import builtins
import re
from collections import defaultdict
from collections.abc import Iterator

from judge.submission.model import Submission
from judge.submission.notebook import readable_cells
from judge.submission.statement import Statement


def essential_source(notebook: Submission, function: str) -> tuple[str, str | None]:
    """Other lines are left blank, so that line numbers still hold. Also gives any remark."""
    lines = notebook.source.split("\n")
    statements: list[Statement] = []
    broken = range(0)
    for start, tree, unreadable in readable_cells(notebook):
        statements += [Statement(node, start) for node in tree.body]
        for span in unreadable:
            if re.search(rf"\bdef\s+{function}\b", "\n".join(lines[span.start : span.stop])):
                broken = span
    defining = [statement for statement in statements if function in statement.binds]
    defining = [one for one in defining if function not in one.by_products] or defining
    remark = None
    if defining:
        needed = _needed(statements, function, defining[-1])
        kept = {line for statement in needed for line in statement.lines}
        if broken and broken.start > defining[-1].lines.start:
            place = notebook.place(broken.start + 1)
            remark = f"{place} has a syntax error, so an earlier {function} was judged."
    else:  # Enough to show the syntax error, or to find a misspelled name.
        code = [line for statement in statements if statement.is_code for line in statement.lines]
        kept = set(broken or code)
    return "\n".join(line if index in kept else "" for index, line in enumerate(lines)), remark


def _needed(statements: list[Statement], function: str, last: Statement) -> set[Statement]:
    binders: defaultdict[str, list[Statement]] = defaultdict(list)
    readers: defaultdict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        for name in statement.binds | statement.alters:
            binders[name].append(statement)
        for name in statement.reads:
            readers[name].append(statement)
    rebound = {name for statement in statements for name in statement.rebinds}

    def users(name: str, seen: set[str]) -> Iterator[Statement]:
        """Statements that use a name, directly or through the notebook's functions."""
        waiting = [name]
        while waiting:
            if (name := waiting.pop()) not in seen:
                seen.add(name)
                yield from readers[name]
                waiting += [bound for one in readers[name] if one.is_code for bound in one.binds]

    def cannot_change(name: str, acting: list[Statement]) -> bool:
        """Whether it is set to plain constants, at which these statements only look."""
        used = (binder for one in acting for read in one.reads for binder in binders[read])
        return (
            all(one.is_flat and name in one.binds for one in binders[name])
            and all(name in one.looks_at for one in acting)
            and not any(one.is_code and not one.is_import for one in used)
        )

    trials = set(users(function, set()))
    kept = {statement for statement in statements if statement.always}
    names, known, followed = [function], {function}, set[str]()
    for name in names:
        found = binders[name]
        is_defined = any(one.is_code and name in one.binds for one in found)
        if name == function or is_defined or hasattr(builtins, name):
            # A later `sum = 0` is scratch work that happens to take the name.
            later = {one for one in found if one.lines.start > last.lines.start}
            found = [one for one in found if one.is_code or one not in later or name in one.alters]
        elif name in rebound or not all(one.is_number for one in found):
            acting = [one for one in users(name, followed) if one.acts and one not in trials]
            if name in rebound or not cannot_change(name, acting):
                found = found + acting
        for statement in set(found) - kept:
            kept.add(statement)
            names += statement.reads - known
            known |= statement.reads
    return kept
