"""Reads a roster: who is in the course."""

from typing import NamedTuple

from judge.base.errors import InputError
from judge.course.tables import Table, cell, readings_of
from judge.model import Person

_NAMES = ("name", "full name", "student", "student name")
_NAME_PARTS = ("first name", "last name", "surname")
_IDS = ("id", "student id", "user id", "email", "email address", "e-mail", "username", "login")
_ALIASES = (
    "identifier",
    "github",
    "github username",
    "github login",
    "sis user id",
    "sis login id",
)
_KNOWN = (*_NAMES, *_NAME_PARTS, *_IDS, *_ALIASES, "role")
_STAFF = ("staff", "teacher", "instructor", "ta", "tutor", "non-editing teacher", "manager")
_STUDENTS = ("", "student")
_MAX_NAMED = 12


class Roster(NamedTuple):
    """The people of a course."""

    people: list[Person]
    aliases: dict[str, set[str]]  # By each one's key: their ids, addresses and logins.
    notice: str  # Names the columns that were not read.

    @property
    def students(self) -> list[Person]:
        return [person for person in self.people if not person.is_staff]


def read_roster(path: str) -> Roster:
    known = {*_NAMES, *_IDS, *_ALIASES, "first name"}
    table = next((one for one in readings_of(path) if known & set(one.names)), None)
    if table is None:
        raise InputError(f"{path}: a roster needs a header row, such as: name,id,role")
    people: dict[str, tuple[int, Person]] = {}
    aliases = {}
    for number, row in table.body():
        cells = {name: cell(row, at) for at, name in enumerate(table.names)}
        if person := _person(cells, place := f"{path}:{number}"):
            first, earlier = people.setdefault(person.key, (number, person))
            if first != number and (earlier != person or not person.id):
                who = person.id or person.name
                raise InputError(f"{place}: `{who}` is also on row {first}: ids must differ")
            texts = {cells[key].casefold() for key in (*_IDS, *_ALIASES) if cells.get(key)}
            aliases[person.key] = texts | {text.partition("@")[0] or text[1:] for text in texts}
    roster = [person for _, person in people.values()]
    if not roster:
        raise InputError(f"{path}: the roster has nobody in it")
    if not any(person.is_staff for person in roster):
        roster.append(Person("Course staff", is_staff=True))
    return Roster(roster, aliases, _unread_columns(table, path))


def _person(cells: dict[str, str], place: str) -> Person | None:
    identity = next((cells[key] for key in _IDS if cells.get(key)), "")
    parts = " ".join(cells.get(key, "") for key in _NAME_PARTS)
    name = " ".join(next((cells[key] for key in _NAMES if cells.get(key)), parts).split())
    identity = identity or next((cells[key] for key in _ALIASES if cells.get(key) and not name), "")
    role = cells.get("role", "").lower()
    if name.lower() in ("points possible", *_NAMES) or not any(map(str.isalnum, name + identity)):
        return None  # A Canvas export's second row, or the header again.
    if role not in (*_STAFF, *_STUDENTS):
        raise InputError(f"{place}: the role must be student or staff, not `{role}`")
    return Person(name or identity, identity, role in _STAFF)


def _unread_columns(table: Table, path: str) -> str:
    headings = zip(table.rows[table.top], table.names)
    unread = [f"`{heading.strip()}`" for heading, name in headings if name and name not in _KNOWN]
    listed = ", ".join(unread[:_MAX_NAMED]) + ", …" * (len(unread) > _MAX_NAMED)
    advice = "If one holds names, ids or roles, call it `name`, `id` or `role`."
    return f"{path}: these columns are not read: {listed}. {advice}" if unread else ""
