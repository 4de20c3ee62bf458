"""Reads a roster: who is in the course."""

from judge.base.errors import InputError
from judge.course.tables import Table, cell, readings_of
from judge.model import Person

_NAMES = ("name", "full name", "student", "student name")
_IDS = ("id", "student id", "user id", "email", "email address", "e-mail", "username", "login")
_STAFF = ("staff", "teacher", "instructor", "ta", "tutor", "non-editing teacher", "manager")
_STUDENTS = ("", "student")


def read_roster(path: str) -> list[Person]:
    known = {*_NAMES, *_IDS, "first name"}
    table = next((one for one in readings_of(path) if known & set(one.names)), None)
    if table is None:
        raise InputError(f"{path}: a roster needs a header row, such as: name,id,role")
    people: dict[str, tuple[int, Person]] = {}
    for number, row in table.body():
        if person := _person(table, row, place := f"{path}:{number}"):
            first, earlier = people.setdefault(person.key, (number, person))
            if first != number and (earlier != person or not person.id):
                who = person.id or person.name
                raise InputError(f"{place}: `{who}` is also on row {first}: ids must differ")
    roster = [person for _, person in people.values()]
    if not roster:
        raise InputError(f"{path}: the roster has nobody in it")
    has_staff = any(person.is_staff for person in roster)
    return roster if has_staff else [*roster, Person("Course staff", is_staff=True)]


def _person(table: Table, row: list[str], place: str) -> Person | None:
    cells = {name: cell(row, at) for at, name in enumerate(table.names)}
    identity = next((cells[key] for key in _IDS if cells.get(key)), "")
    parts = " ".join(cells.get(key, "") for key in ("first name", "last name", "surname"))
    name = " ".join(next((cells[key] for key in _NAMES if cells.get(key)), parts).split())
    role = cells.get("role", "").lower()
    if name.lower() in ("points possible", *_NAMES) or not any(map(str.isalnum, name + identity)):
        return None  # A Canvas export's second row, or the header again.
    if role not in (*_STAFF, *_STUDENTS):
        raise InputError(f"{place}: the role must be student or staff, not `{role}`")
    return Person(name or identity, identity, role in _STAFF)
