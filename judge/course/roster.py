"""Who may use the site, and their private links."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple

from judge.base.errors import InputError
from judge.course.tables import Table, cell, readings_of
from judge.model.attempt import person_key
from judge.store.result_store import ResultStore

_NAMES = ("name", "full name", "student", "student name")
_IDS = ("id", "student id", "user id", "email", "email address", "e-mail", "username", "login")
_STAFF = ("staff", "teacher", "instructor", "ta", "tutor", "non-editing teacher", "manager")
_STUDENTS = ("", "student")


class Person(NamedTuple):
    name: str
    id: str = ""
    is_staff: bool = False

    @property
    def key(self) -> str:
        return person_key(self.name, self.id)


def read_roster(path: str) -> list[Person]:
    known = {*_NAMES, *_IDS, "first name"}
    table = next((one for one in readings_of(path) if known & set(one.names)), None)
    if table is None:
        raise InputError(f"{path}: a roster needs a header row, such as: name,id,role")
    people: dict[str, tuple[int, Person]] = {}
    for number, row in table.body():
        if person := _person(table, row, f"{path}:{number}"):
            first, earlier = people.setdefault(person.key, (number, person))
            if first != number and (earlier != person or not person.id):
                who = person.id or person.name
                raise InputError(
                    f"{path}:{number}: `{who}` is also on row {first}: ids must differ"
                )
    roster = [person for _, person in people.values()]
    if not roster:
        raise InputError(f"{path}: the roster has nobody in it")
    has_staff = any(person.is_staff for person in roster)
    return roster if has_staff else [*roster, Person("Course staff", is_staff=True)]


def _person(table: Table, row: list[str], place: str) -> Person | None:
    cells = {name: cell(row, at) for at, name in enumerate(table.names)}
    try:
        "".join(row).encode()
    except UnicodeEncodeError:
        raise InputError(f"{place}: this is not UTF-8 text: save it as `CSV UTF-8`") from None
    identity = next((cells[key] for key in _IDS if cells.get(key)), "")
    parts = " ".join(cells.get(key, "") for key in ("first name", "last name", "surname"))
    name = " ".join(next((cells[key] for key in _NAMES if cells.get(key)), parts).split())
    role = cells.get("role", "").lower()
    if name.lower() in ("points possible", *_NAMES) or not any(map(str.isalnum, name + identity)):
        return None  # A Canvas export's second row, or the header again.
    if role not in (*_STAFF, *_STUDENTS):
        raise InputError(f"{place}: the role must be student or staff, not `{role}`")
    return Person(name or identity, identity, role in _STAFF)


class Links:
    """Only each token's hash is stored, so a link is seen once."""

    def __init__(self, store: ResultStore, roster: Sequence[Person]) -> None:
        self._store = store
        self.people = {person.key: person for person in roster}

    def owner(self, token: str) -> Person | None:
        rows = self._store.rows("SELECT person FROM links WHERE token_hash = ?", _hash(token))
        return self.people.get(rows[0][0]) if rows else None

    def without_one(self) -> list[Person]:
        issued = {key for (key,) in self._store.rows("SELECT person FROM links")}
        return [person for key, person in self.people.items() if key not in issued]

    @contextmanager
    def issuing(self, people: Sequence[Person], url: str) -> Iterator[list[str]]:
        """New links. They replace the old ones only if they are handed over without an error."""
        tokens = [secrets.token_urlsafe(24) for _ in people]
        rows = [(person.key, _hash(token)) for person, token in zip(people, tokens)]
        with self._store.transaction() as database:
            database.executemany("INSERT OR REPLACE INTO links VALUES (?, ?)", rows)
            yield [f"{url}/join/{token}" for token in tokens]


def _hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
