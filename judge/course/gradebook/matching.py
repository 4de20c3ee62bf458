"""Decides which people in a gradebook each upload's grade is for."""

import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from judge.base.errors import InputError
from judge.course.tables import cell, readings_of
from judge.problem.guess import simplified
from judge.uploads.collect import Upload
from judge.uploads.names import ANONYMOUS, CANVAS, MOODLE, composed

_MEMBER_COLUMNS = ("canvas user id", "id", "user id", "login id", "identifier", "email", "name")
_GROUP_COLUMNS = ("group name", "group", "team")
_MAX_NAMED = 3


class GradebookRow(NamedTuple):
    """One row of a gradebook."""

    row: list[str]
    ids: list[str]  # The platform's own comes first.
    name: str
    group: str = ""


class Matches(NamedTuple):
    """Whose upload each row of a gradebook gets its grade from."""

    uploads: list[Upload | None]  # For each person.
    strangers: list[Upload]  # Matched by id to someone of another name, as a group's would be.


def plain_id(text: str) -> str:
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text).casefold()  # A spreadsheet may add .0.


def with_groups(people: Sequence[GradebookRow], path: str) -> list[GradebookRow]:
    """With the groups from a table such as Canvas's export of a group set."""
    tables = readings_of(path, any_encoding=True)
    tables = (one for one in tables if set(_GROUP_COLUMNS) & set(one.names))
    table = next((one for one in tables if set(_MEMBER_COLUMNS) & set(one.names)), None)
    if table is None:
        raise InputError(f"{path}: a table of groups needs a header row, such as: id,group")
    group_at = next(table.names.index(name) for name in _GROUP_COLUMNS if name in table.names)
    choices = []
    for member_at in (table.names.index(name) for name in _MEMBER_COLUMNS if name in table.names):
        groups = {plain_id(cell(row, member_at)): cell(row, group_at) for _, row in table.body()}
        for keys in zip(*([*one.ids, one.name] for one in people)):
            choices.append([groups.get(plain_id(key), "") if key else "" for key in keys])
    # One pair of columns for everyone: a person's SIS id can be another's Canvas id.
    best = max(choices, key=lambda groups: sum(map(bool, groups)), default=[])
    if not any(best):
        raise InputError(f"{path}: nobody in this table is in the gradebook")
    return [person._replace(group=group) for person, group in zip(people, best)]


def match_uploads(
    people: Sequence[GradebookRow], uploads: Sequence[Upload], path: str, *, is_moodle: bool
) -> Matches:
    uploads = [one for one in uploads if (one.platform, one.student) != (CANVAS, ANONYMOUS)]
    groups: dict[str, set[str]] = {}
    for person in people:
        groups.setdefault(simplified(person.group), set()).update(filter(None, [person.group]))
    rows = _rows_by_id(people, uploads)
    shared: dict[str, Upload] = {}
    for upload in uploads:
        if alike := groups.get(simplified(upload.student)):
            member = people[rows[upload.key]] if upload.key in rows else None
            _give(shared, _group_meant(upload, alike, member, path), upload, path)
    uploads = [one for one in uploads if not groups.get(simplified(one.student))]
    own = {rows[one.key]: one for one in uploads if one.key in rows}
    strangers = {at: one for at, one in own.items() if not _is_named_after(one, people[at])}
    of_moodle = [one for one in strangers.values() if one.platform == MOODLE and is_moodle]
    # For group work, Moodle's number is the group's, and some participant may have it too.
    if shared:
        own = {at: one for at, one in own.items() if one.platform != MOODLE or at not in strangers}
    elif 2 * len(of_moodle) > len(own):
        _refuse_unknown_groups(of_moodle, path)
    # Canvas gives one member's id, which finds the group even if it has been renamed since.
    of_canvas = {at: one for at, one in strangers.items() if one.platform == CANVAS}
    for at in [at for at in of_canvas if people[at].group]:
        _give(shared, people[at].group, of_canvas.pop(at), path)
    found = [own.get(at) or shared.get(one.group) for at, one in enumerate(people)]
    return Matches(found, list(of_canvas.values()))


def _rows_by_id(people: Sequence[GradebookRow], uploads: Sequence[Upload]) -> dict[str, int]:
    """For each upload's key, the person who has its id."""
    wanted = {
        plain_id(one.id or one.person.id or one.student): one.key for one in uploads if one.parts
    }
    # One column for everyone: a person's SIS id can be another's Canvas id.
    columns = list(zip(*(map(plain_id, person.ids) for person in people))) or [()]
    from_platform = all(one.platform in (CANVAS, MOODLE) for one in uploads if one.parts)
    ids = max(columns[:1] if from_platform else columns, key=lambda one: len(wanted.keys() & one))
    rows = {wanted[identity]: at for at, identity in enumerate(ids) if identity in wanted}
    # Those with no work here have only the roster's id, which may be in another column.
    listed = {plain_id(one.person.id or one.student): one for one in uploads}
    taken = set(rows.values())
    for at, identity in enumerate(max(columns, key=lambda one: len(listed.keys() & one))):
        if identity in listed and not listed[identity].parts and at not in taken:
            rows[listed[identity].key] = at
    # A quiz's files have the id straight after the name, which may itself end in digits.
    joined = {simplified(one.name) + plain_id(one.ids[0]): at for at, one in enumerate(people)}
    of_canvas = [one for one in uploads if one.platform == CANVAS]
    quizzes = {one.key: simplified(one.student) + one.id for one in of_canvas}
    return rows | {key: joined[text] for key, text in quizzes.items() if text in joined}


def _group_meant(upload: Upload, alike: set[str], member: GradebookRow | None, path: str) -> str:
    """Platforms drop punctuation, so `Group 1.1` and `Group 11` can be alike in a download."""
    if len(alike) > 1 and upload.platform == CANVAS and member and member.group in alike:
        return member.group
    exact = {name for name in alike if name.replace("_", " ") == upload.student.replace("_", " ")}
    if len(exact or alike) > 1:
        names = " or ".join(sorted(alike))
        raise InputError(f"{path}: {upload.student} could be the work of {names}: rename one here")
    return min(exact or alike)


def _give(shared: dict[str, Upload], group: str, upload: Upload, path: str) -> None:
    if (other := shared.setdefault(group, upload)) is not upload:
        both = f"{other.student} ({other.id}) and {upload.student} ({upload.id})"
        raise InputError(f"{path}: {both} are both one group's work: take one of them out")


def _refuse_unknown_groups(strangers: Sequence[Upload], path: str) -> NoReturn:
    named = ", ".join(f"{one.student} ({one.id})" for one in strangers[:_MAX_NAMED])
    raise InputError(
        f"{path}: the participants with these numbers have other names: {named}. If this is "
        "group work, use the worksheet that has a Group column, or add --groups. "
        "Otherwise, check that the worksheet is for this assignment."
    )


def _is_named_after(upload: Upload, person: GradebookRow) -> bool:
    """Under blind marking, Moodle's name for a person is the word in their identifier."""
    is_blind = upload.platform == MOODLE and simplified(upload.student + upload.id) == simplified(
        person.ids[-1]
    )
    return is_blind or _same_name(upload.student, person.name)


def _same_name(in_download: str, in_gradebook: str) -> bool:
    """Whether the gradebook's words make up most of the name. Platforms reorder and join them."""
    # Either may also have lost its accented letters, or be in another encoding.
    for unwanted in (r"[\W\d_]", r"[^a-z]"):
        whole, *words = (
            re.sub(unwanted, "", composed(text).lower())
            for text in (in_download, *re.split(r"[\s,_.'-]+", in_gradebook))
        )
        if 2 * sum(len(word) for word in set(words) if word in whole) > len(whole):
            return True
    return False
