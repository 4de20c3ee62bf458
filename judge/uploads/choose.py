"""Picks, from what a student handed in, the file that answers a problem."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from judge.base.source import definitions_in, functions_defined
from judge.base.syntax import functions_in, imported_modules, names_used, parse_quietly
from judge.model import Problem, Submission
from judge.uploads.collect import Upload
from judge.uploads.contents import CodeFile, Contents
from judge.uploads.listing import UnusableError, plain_name, stem_of
from judge.uploads.own_modules import own_modules

_MAX_NAMED = 4
_SPARE = re.compile(
    r"(?<![a-z])(tests?|starter|template|skeleton|backup|draft|copy|old)(?![a-z])", re.IGNORECASE
)


class Choice(NamedTuple):
    """The submission that was taken from an upload, with remarks on the choice."""

    submission: Submission
    file: str = ""
    remarks: tuple[str, ...] = ()
    needs_check: bool = False  # Whether staff should check it.
    is_absent: bool = False  # Whether all of the upload answers other problems.


def choose_files(upload: Upload, problems: Sequence[Problem]) -> list[Choice]:
    chooser = Chooser(upload)
    choices = [
        chooser.choose(one, [other for other in problems if other is not one]) for one in problems
    ]
    functions = [name for problem in problems for name in problem.environment.names]
    if problems[1:]:
        choices = [
            one._replace(submission=one.submission._replace(other_answers=(*functions,)))
            for one in choices
        ]
    doubts = upload.doubts
    are_named = all(problem.main_name for problem in problems)
    if (
        are_named
        and chooser.files
        and definitions_in(chooser.all_code).keys().isdisjoint(functions)
    ):
        doubts = [*doubts, f"No file here defines {' or '.join(functions[:_MAX_NAMED])}."]
    doubted = (one._replace(remarks=(*one.remarks, *doubts), needs_check=True) for one in choices)
    return list(doubted) if doubts else choices


class Chooser:
    """Reads an upload once, and chooses from it for each problem."""

    def __init__(self, upload: Upload) -> None:
        self._contents: Contents | None = None
        try:
            self._contents = Contents(upload)
        except UnusableError as error:
            self._refusal = f"The upload was refused: {error}."
        self.files = list(self._contents.code.values()) if self._contents else []
        self.all_code = "\n".join(file.submission.source for file in self.files)

    def choose(self, problem: Problem, others: Sequence[Problem] = ()) -> Choice:
        if self._contents is None:
            return Choice(Submission("", "", self._refusal), "", (self._refusal,), True)
        files = [file for file in self.files if not _is_for_another(file, problem, others)]
        is_elsewhere = len(files) < len(self.files) and (not files or bool(problem.main_name))
        if is_elsewhere and not any(_may_answer(file, problem) for file in files):
            return Choice(
                Submission("", "", f"Nothing here answers {problem.name}."), is_absent=True
            )
        return _choose(self._contents, files, problem)


def _is_named_for(file: CodeFile, problem: Problem) -> bool:
    stem = plain_name(stem_of(file.parts[-1])).replace("-", "_")
    return stem == (problem.environment.module or problem.name.replace("-", "_")).lower()


def _is_for_another(file: CodeFile, problem: Problem, others: Sequence[Problem]) -> bool:
    if not others or _may_answer(file, problem):
        return False
    defined = definitions_in(file.submission.source).keys()
    return any(
        _is_named_for(file, one) or defined & set(one.environment.names[:1]) for one in others
    )


def _may_answer(file: CodeFile, problem: Problem) -> bool:
    """By its name, or by a name in it that is the problem's or may be a misspelling of that."""
    defined, wanted = definitions_in(file.submission.source), problem.main_name
    if (
        _is_named_for(file, problem)
        or file.submission.unusable
        or (wanted and f"holds {wanted}" in file.submission.source)
    ):
        return True
    own = [name for name in problem.environment.names if name != "main"]
    return any(name in defined for name in own) or bool(
        wanted != "main" and get_close_matches(wanted, list(defined)[:200], 1, 0.85)
    )


def _choose(contents: Contents, files: list[CodeFile], problem: Problem) -> Choice:
    function = problem.main_name or "the program"
    if not files:
        held = f"It holds only {_named(contents.others)}." if contents.others else "It is empty."
        troubles = " ".join(contents.troubles[:_MAX_NAMED])
        reason = troubles or f"The upload has no Python file. {held}"
        return Choice(Submission("", "", reason), "", (reason,), True)
    defining = _answering(files, problem)
    rivals = defining or files
    chosen = rivals[0]
    if len(rivals) > 1:
        chosen = max(rivals, key=lambda file: _preference(file, function, bool(defining)))
    unreadable = [file.submission.unusable for file in files if file.submission.unusable]
    remarks = [*contents.troubles, *unreadable][:_MAX_NAMED]
    has_trouble = bool(remarks)
    everything = [*files, *contents.replaced]
    earlier = [
        file
        for file in everything
        if file.sender.order < chosen.sender.order
        and (file.parts == chosen.parts or _answering([file], problem))
    ]
    if earlier:
        attempts = len({file.sender.order for file in earlier}) + 1
        remarks.append(f"Took the latest of {attempts} attempts ({chosen.sender.attempt}).")
    others = [
        "/".join(file.parts)
        for file in defining
        if file.submission.source != chosen.submission.source
        and (file not in earlier or (file.sender.is_one_file and file.parts[0] != chosen.parts[0]))
    ]
    if others:
        remarks.append(
            f"{function} is also defined in {_named(others)}."
            if problem.main_name
            else f"The program could also be {_named(others)}."
        )
    latest = max(file.sender.order for file in files)
    later = not chosen.sender.is_one_file and latest > chosen.sender.order
    if later:
        remarks.append(f"Took the attempt of {chosen.sender.attempt}: later ones lack {function}.")
    submission = chosen.submission._replace(modules=own_modules(chosen, contents.code))
    needs_check = bool(others) or later or has_trouble
    return Choice(submission, "/".join(chosen.parts), tuple(remarks), needs_check)


def _answering(files: list[CodeFile], problem: Problem) -> list[CodeFile]:
    """Those that define the most of its names. Among them, one with the name that it asks for."""
    names = set(problem.environment.names)
    counts = [len(names & definitions_in(file.submission.source).keys()) for file in files]
    most = [file for file, count in zip(files, counts) if count == max(counts) > 0]
    named = [file for file in most or files if _is_named_for(file, problem)]
    if named or names:
        return named or most
    # A program is a file that no other imports.
    imports = (imported_modules(file.submission.source, "") for file in files) if files[1:] else ()
    imported = {name for some in imports for name in some}
    return [file for file in files if stem_of(file.parts[-1]) not in imported]


def _preference(file: CodeFile, function: str, defines: bool) -> tuple[object, ...]:
    """Never by score: that would reward handing in many guesses."""
    source, path = file.submission.source, "/".join(file.parts)
    names = [] if defines else functions_defined(source)[:200]
    ratios = [SequenceMatcher(None, name.lower(), function).ratio() for name in names]
    nearness = max(ratios, default=0)
    return (
        nearness,
        0 if file.sender.is_one_file else file.sender.order,
        not _is_stub(source, function),
        not file.is_outdone,
        not _SPARE.search(path),
        file.sender.order,
        -len(file.parts),
        not file.submission.cells,
        re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.rpartition(".")[0].lower()),
    )


def _is_stub(source: str, function: str) -> bool:
    """Whether it has parameters and reads none, as starter code does."""
    tree = parse_quietly(source)
    found = functions_in(tree).get(function) if tree else None
    parameters = {parameter.arg for parameter in found.args.args} if found else set()
    return bool(found and parameters and parameters.isdisjoint(names_used(found)))


def _named(paths: Sequence[str]) -> str:
    return ", ".join(paths[:_MAX_NAMED]) + (", …" if len(paths) > _MAX_NAMED else "")
