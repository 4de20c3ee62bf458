"""Decides which student of a roster each upload is from."""

from collections import Counter
from collections.abc import Iterable, Sequence

from judge.course.roster import Roster
from judge.model import Person
from judge.uploads.collect import Upload
from judge.uploads.names import MOODLE, name_words


def match_roster(uploads: Sequence[Upload], roster: Roster) -> tuple[list[Upload], list[str]]:
    """An upload for each student, empty if they handed in nothing. Also names the other uploads."""
    by_alias = _index(
        (text, one) for one in roster.people for text in roster.aliases.get(one.key, ())
    )
    by_id = _index((one.id.casefold(), one) for one in roster.people)
    by_name = _index((text, one) for one in roster.people for text in _spellings(one.name))
    prefix, strangers = _clone_prefix(uploads, by_alias), []
    matched: dict[str, Upload] = {}
    for upload in uploads:
        name = upload.student.casefold()
        # Moodle's number is for this one assignment, so a roster's equal id is someone else's.
        identity = upload.id.casefold() * (upload.platform != MOODLE)
        login = name.removeprefix(prefix)
        choices = [index.get(text) for text in (identity, login) for index in (by_id, by_alias)]
        choices += [by_name.get("".join(name_words(text, in_order=True))) for text in (name, login)]
        people = next(filter(None, choices), [])
        if len(people) != 1 or people[0].is_staff:
            doubt = f", who could be {' or '.join(one.label for one in people)}" * (len(people) > 1)
            strangers.append(upload.person.label + doubt)
        elif (first := matched.setdefault(people[0].key, upload)) is upload:
            upload.enrolled = people[0]
        else:
            first.parts += upload.parts
            first.late |= upload.late
            first.doubts.append(
                f"Both {first.student} and {upload.student} are taken as their work."
            )
    every = [matched.get(one.key) or Upload(one.name, one.id) for one in roster.students]
    return sorted(every, key=lambda one: (one.person.name.casefold(), one.key)), strangers


def _index(pairs: Iterable[tuple[str, Person]]) -> dict[str, list[Person]]:
    index: dict[str, list[Person]] = {}
    for text, person in pairs:
        index.setdefault(text, []).append(person)
    return {text: people for text, people in index.items() if text}


def _spellings(name: str) -> set[str]:
    """Platforms join a name's words, and some put the family name first."""
    words = name_words(name, in_order=True)
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def _clone_prefix(uploads: Sequence[Upload], logins: dict[str, list[Person]]) -> str:
    """The start that most names have before a login, as in `hw1-login`."""
    names = [upload.student.casefold() for upload in uploads]
    starts = Counter(
        name[:at]
        for name in names
        for at in range(len(name))
        if (not at or name[at - 1] in "-_") and name[at:] in logins
    )
    return max(starts, key=lambda start: (starts[start], -len(start)), default="")
