"""The parts of a submission that can be judged, and the notes on what each leaves out."""

import builtins
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property

from judge.base.source import functions_defined
from judge.checking.endings import failure_of
from judge.explain.common_mistakes import missing_package_advice
from judge.model import Ending, ErrorInfo, Problem, Program, Submission
from judge.sandbox.inside.helpers import filename_of
from judge.sandbox.loading import PassedOver
from judge.submission.ipython import SET_ASIDE
from judge.submission.needed import last_definition, needed_for
from judge.submission.outline import Broken, Outline
from judge.submission.statement import Statement

_MAX_NAMED = 3
_MAX_QUOTED = 50
_MAX_NAMES_FROM_A_MODULE = 50
_MISSING_NAME = re.compile(r"name '(\w+)' is not defined")


class Parts:
    """A submission as several programs, from the least that the function needs to all of it."""

    def __init__(self, problem: Problem, submission: Submission, program: Program) -> None:
        self._problem, self._submission = problem, submission
        self._outline = outline = Outline(submission)
        self._program = program
        self._modules = {
            name: Outline(Submission(filename_of(name), self._program.helpers[name]))
            for name in self._program.own_helpers
        }
        self._names = names = set(program.names)
        definitions = list(
            filter(None, (last_definition(outline.statements, name) for name in names))
        )
        # With several names, the others still earn their points if one definition fails.
        is_vital = len(names) == 1 and not problem.rules.reads_variables
        self._definition = definitions[0] if definitions and is_vital else None
        if definitions:
            self._needed = needed_for(outline.statements, names)
        else:  # Enough to find a misspelled name, or one that comes from another file.
            self._needed = [one for one in outline.statements if one.is_code or one.is_guarded]
        self.needed = self._program_of(self._needed, self._needed_of_modules())
        every = {name: _acting(module) for name, module in self._modules.items()}
        self.whole = self._with_needed_guards(self._program_of(_acting(outline), every))

    @cached_property
    def bare(self) -> Program:
        """Only the statements that set the names which the function needs."""
        kept = needed_for(self._outline.statements, self._names, cautious=False)
        return self.needed._replace(source=self._outline.source_of(kept or self._needed))

    @property
    def with_syntax_errors(self) -> Program | None:
        """The text as Python would see it, so that Python reports the error."""
        if not self._outline.broken:
            return None
        lines, broken = self._outline.lines, self._broken_definition
        start = broken.lines.start if broken else 0  # Other errors would hide the function's own.
        return self._program._replace(source="\n" * start + "\n".join(lines[start:]))

    def notes(self, program: Program, passed_over: Sequence[PassedOver]) -> list[str]:
        notes = [self._syntax_note(broken) for broken in self._outline.broken[-_MAX_NAMED:]]
        notes += [
            f"{self._quoted(one)} was passed over. {self._error(one)}"
            for one in passed_over[:_MAX_NAMED]
        ]
        if len(passed_over) > _MAX_NAMED:
            notes.append(f"{len(passed_over) - _MAX_NAMED:,} more failed and were passed over.")
        left_out = list(self._left_out(program))
        if left_out:
            named = ", ".join(self._quote(one.lines.start) for one in left_out[:_MAX_NAMED])
            more = f" and {len(left_out) - _MAX_NAMED:,} more" if left_out[_MAX_NAMED:] else ""
            function = self._problem.main_name if len(self._names) == 1 else "the judge"
            notes.append(f"Passed over, since {function} does not need it: {named}{more}.")
        return notes

    def missing_name_hint(self, error: ErrorInfo, passed_over: Sequence[PassedOver]) -> str | None:
        """Names the statement that should have set a name, back to the first that failed."""
        name, culprit = _missing_name(error), None
        remaining = list(passed_over)
        while name and (found := next((one for one in remaining if self._sets(one, name)), None)):
            remaining.remove(found)
            name, culprit = _missing_name(found.observation.error), found
        if culprit:
            lacks_package = culprit.observation.error.name == "ModuleNotFoundError"
            advice = f" {missing_package_advice(self._problem)}" if lacks_package else ""
            failed = f"{self._quoted(culprit)} failed, and was passed over"
            return f"That name is missing because {failed}. {self._error(culprit)}{advice}"
        for broken in self._outline.broken if name else ():
            if re.search(rf"\b{name}\b", broken.text):
                place = self._quote(broken.lines.start)
                return f"That name is missing because {place} has a SyntaxError: {broken.message}."
        if any(one.is_guarded and name in one.binds for one in self._outline.statements):
            return 'That name is set only under `if __name__ == "__main__":`. Set it outside.'
        return None

    def _program_of(self, kept: list[Statement], modules: dict[str, list[Statement]]) -> Program:
        sources = {name: self._modules[name].source_of(part) for name, part in modules.items()}
        return self._program._replace(
            source=self._outline.source_of(kept),
            helpers=self._program.helpers | sources,
            piecewise=True,
            vital_line=self._definition.lines.start + 1 if self._definition else 0,
        )

    def _with_needed_guards(self, program: Program) -> Program:
        """Also runs an `if __name__ == "__main__":` block, if nothing else sets a needed name."""
        statements, lines = self._outline.statements, program.source.split("\n")
        missing = {name for one in self._needed if not one.is_guarded for name in one.reads}
        missing = (missing | self._names) - vars(builtins).keys()
        missing -= {name for one in statements if not one.is_guarded for name in one.binds}
        for guard in (one for one in statements if one.is_guarded and one.binds & missing):
            start, stop = guard.lines.start, guard.lines.stop
            lines[start:stop] = self._outline.lines[start:stop]
            lines[start] = lines[start].replace("__name__", '"__main__"', 1)
        return program._replace(source="\n".join(lines))

    def _needed_of_modules(self) -> dict[str, list[Statement]]:
        """Of each module, what the names need that the other files mention."""
        if not self._modules:
            return {}
        texts = {name: self._program.helpers[name] for name in self._modules}
        texts[""] = f"{self._outline.source_of(self._needed)} {' '.join(self._names)}"
        words = {name: set(re.findall(r"\w+", text)) for name, text in texts.items()}
        needed = {}
        for name, module in self._modules.items():
            bound = {word for one in module.statements for word in one.binds}
            used = {word for other in words if other != name for word in bound & words[other]}
            is_few = len(used) <= _MAX_NAMES_FROM_A_MODULE
            needed[name] = needed_for(module.statements, used) if is_few else _acting(module)
        return needed

    @property
    def _broken_definition(self) -> Broken | None:
        function, broken = self._problem.main_name, self._outline.broken[::-1]
        return next((one for one in broken if function in functions_defined(one.text)), None)

    def _syntax_note(self, broken: Broken) -> str:
        place, definition = self._submission.place(broken.lines.start + 1), self._definition
        is_later = definition and broken.lines.start > definition.lines.start
        if is_later and broken is self._broken_definition:
            return (
                f"{place} has a syntax error, so an earlier {self._problem.main_name} was judged."
            )
        return f"{place} starts a statement with a syntax error, which was passed over."

    def _left_out(self, program: Program) -> Iterator[Statement]:
        """Those that were not run, and that a student might miss."""
        lines = program.source.split("\n")
        for statement in self._outline.statements:
            line = self._outline.lines[statement.lines.start]
            is_quiet = statement.does_nothing or statement.is_flat or statement.is_number
            if statement.is_import:
                is_quiet = statement.packages <= {"numpy", *sys.stdlib_module_names}
            elif statement.is_code:
                is_quiet = True
            is_quiet |= "judge.check(" in line
            is_run = bool(lines[statement.lines.start])
            if line.startswith(SET_ASIDE) or not (is_quiet or is_run):
                yield statement

    def _outline_of(self, filename: str) -> Outline | None:
        outlines = {filename_of(name): module for name, module in self._modules.items()}
        return (outlines | {self._program.filename: self._outline}).get(filename)

    def _sets(self, passed: PassedOver, name: str) -> bool:
        outline = self._outline_of(passed.filename)
        statements = outline.statements if outline else []
        here = [one for one in statements if one.lines.start + 1 == passed.line]
        return any(name in one.binds or (one.is_import and one.always) for one in here)

    def _quoted(self, passed: PassedOver) -> str:
        if passed.filename == self._program.filename:
            return self._quote(passed.line - 1)
        outline = self._outline_of(passed.filename)
        return f"{_code(outline, passed.line - 1)} ({passed.filename}, line {passed.line})"

    def _quote(self, index: int) -> str:
        return f"{_code(self._outline, index)} ({self._submission.position(index + 1)})"

    def _error(self, passed: PassedOver) -> str:
        reason = failure_of(passed.observation, self._program, self._problem.limits).reason
        is_exception = passed.observation.ending is Ending.RAISED
        return f"It raised {reason.removesuffix('.')}." if is_exception else reason


def _acting(outline: Outline) -> list[Statement]:
    return [one for one in outline.statements if not one.does_nothing]


def _code(outline: Outline | None, index: int) -> str:
    line = "".join(outline.lines[index : index + 1] if outline else ()).removeprefix(SET_ASIDE)
    line = line.strip().replace("`", "'")
    return f"`{line[:_MAX_QUOTED]}{'…' * (len(line) > _MAX_QUOTED)}`"


def _missing_name(error: ErrorInfo) -> str | None:
    found = _MISSING_NAME.search(error.message) if error.name == "NameError" else None
    return found[1] if found else None
