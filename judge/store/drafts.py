"""What each person last had in the web's editor."""

from typing import NamedTuple

from judge.store.result_store import ResultStore


class SavedDraft(NamedTuple):
    """Its version rises with each save, so that an older tab cannot write over a newer one."""

    version: int = 0
    source: str | None = None


def draft_of(store: ResultStore, person: str, problem: str) -> SavedDraft:
    query = "SELECT version, source FROM drafts WHERE person = ? AND problem = ?"
    return SavedDraft(*next(iter(store.rows(query, person, problem)), ()))


def save_draft(store: ResultStore, person: str, problem: str, draft: SavedDraft) -> SavedDraft:
    """`draft` has the version that it was made from. Gives the draft that is now stored."""
    with store.transaction() as database:
        stored = draft_of(store, person, problem)
        if stored.version != draft.version or stored.source == draft.source:
            return stored
        stored = SavedDraft(draft.version + 1, draft.source)
        database.execute(
            "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", (person, problem, *stored)
        )
        return stored
