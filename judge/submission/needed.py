"""Finds the statements that a function needs, so that scratch work need not be run."""

import builtins
from collections import defaultdict
from collections.abc import Iterator

from judge.submission.statement import Statement


def last_definition(statements: list[Statement], name: str) -> Statement | None:
    defining = [one for one in statements if name in one.binds and not one.is_guarded]
    meant = [one for one in defining if name not in one.by_products] or defining
    return meant[-1] if meant else None


def needed_for(
    statements: list[Statement], names: set[str], *, cautious: bool = True
) -> list[Statement]:
    """In their order. It can miss a statement that acts from afar, so callers fall back on all.

    `cautious` also keeps those that may change a needed variable, or replace a needed function.
    """
    statements = [one for one in statements if not one.does_nothing]
    needed = {one for one in statements if one.always and not one.is_import}
    lasts = {name: last for name in names if (last := last_definition(statements, name))}
    for name, last in lasts.items():
        needed |= _needed(statements, name, last, cautious)
    # A later `import *` is needed only for a name that nothing else explains.
    unexplained = {name for one in needed for name in one.reads} | names
    unexplained -= {name for one in statements for name in one.binds} | vars(builtins).keys()
    end = max((last.lines.start for last in lasts.values()), default=0)
    needed |= {one for one in statements if one.always and (unexplained or one.lines.start < end)}
    return [one for one in statements if one in needed]


def _setters(
    name: str, binders: list[Statement], last: Statement, cautious: bool
) -> list[Statement]:
    """Those that decide what a name means, and not scratch work that happens to take it."""
    defined = [one for one in binders if one.is_code and not one.is_import and name in one.binds]
    if defined and name not in defined[-1].reads:  # It replaces whatever the name meant before.
        binders = [
            one for one in binders if one.is_code or one.lines.start > defined[-1].lines.start
        ]
    is_builtin = hasattr(builtins, name)
    is_callable = (
        is_builtin
        or name in last.binds
        or any(one.is_code and name in one.binds for one in binders)
    )
    is_set_before = is_builtin or any(one.lines.start <= last.lines.start for one in binders)

    def is_scratch(one: Statement) -> bool:
        if not cautious and is_callable and name not in last.binds and name not in one.alters:
            return not one.is_code
        if one.lines.start <= last.lines.start or name in one.alters:
            return False
        if one.is_code:
            return one.is_import and is_builtin
        if is_callable:  # As in `sum = 0`.
            return name in one.by_products or not cautious
        return is_set_before and name in one.loop_names

    return [one for one in binders if not is_scratch(one)]


def _needed(
    statements: list[Statement], function: str, last: Statement, cautious: bool
) -> set[Statement]:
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
        found = _setters(name, binders[name], last, cautious)
        is_defined = any(one.is_code and name in one.binds for one in found)
        is_variable = not (name == function or is_defined or hasattr(builtins, name))
        may_change = is_variable and not all(one.is_number for one in found)
        if cautious and (name in rebound or may_change):
            acting = [one for one in users(name, followed) if one.acts and one not in trials]
            acting = [one for one in acting if name not in one.loop_names]
            if name in rebound or not cannot_change(name, acting):
                found = found + acting
        for statement in set(found) - kept:
            kept.add(statement)
            names += statement.reads - known
            known |= statement.reads
    return kept
