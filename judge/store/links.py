"""People's private links to the web site."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256

from judge.model import Person
from judge.store.result_store import ResultStore


class Links:
    """Only each token's hash is stored, so a link is seen once."""

    def __init__(self, store: ResultStore, roster: Callable[[], dict[str, Person]]) -> None:
        """`roster` gives the people who are in the course now, by their keys."""
        self._store, self._roster = store, roster

    @property
    def people(self) -> dict[str, Person]:
        return self._roster()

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
