"""Finds the statements that a function needs, so that scratch work need not be run."""

import builtins
from collections import defaultdict
from collections.abc import Iterator

from judge.submission.statement import Statement


def last_definition(statements: list[Statement], name: str) -> Statement | None:
    defining = [one for one in statements if name in one.binds and not one.is_guarded]
    meant = [one for one in defining if name not in one.by_products] or defining
    return meant[-1] if meant else None


def needed_for(statements: list[Statement], names: set[str]) -> list[Statement]:
    """In their order. It can miss a statement that acts from afar, so callers fall back on all."""
    statements = [one for one in statements if not one.does_nothing]
    needed = {one for one in statements if one.always}
    for name in names:
        if last := last_definition(statements, name):
            needed |= _needed(statements, name, last)
    return [one for one in statements if one in needed]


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
        """Statements that use a name, directly or through the file's functions."""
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
    kept: set[Statement] = set()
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
