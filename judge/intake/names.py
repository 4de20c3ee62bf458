"""Reads who handed in what, and when, from the names that course platforms give to files."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

_MOODLE = re.compile(r"(?P<who>.*)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
_BLACKBOARD = re.compile(r"(?P<who>.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.*)|\.txt)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<who>.+?) ?- (?P<when>[A-Za-z]{3})\w*\.? (?P<day>\d+), (?P<year>\d{4}) "
    r"(?P<hour>\d{1,2})[_:]?(?P<minute>\d\d)\s?(?P<half>[AP]M)(?: - (?P<file>.*))?"
)
_CANVAS_IDS = re.compile(r"(?=_([1-9]\d*)_([1-9]\d*)_(.+))")
_CANVAS_TEXT = re.compile(r"(?P<who>.+)_(?P<id>\d+)_(?P<file>(?:text|link)\.html)")
_MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec"


class Sender(NamedTuple):
    student: str
    id: str = ""
    late: bool = False
    file: str = ""  # What the student called it. Empty for a folder that the platform made.
    order: int = 0  # Later attempts are greater.
    attempt: str = ""

    @property
    def is_one_file(self) -> bool:
        """Canvas numbers each file, so two of them may be one attempt."""
        return self.attempt.startswith("upload")


def read_names(names: Sequence[str], assignments: Sequence[str] = ()) -> dict[str, Sender]:
    """The senders of those names that a platform wrote."""
    found = {name: sender for name in names if (sender := _moodle(name) or _brightspace(name))}
    found |= _blackboard(names, assignments)
    canvas = {name: sender for name in names if name not in found and (sender := _canvas(name))}
    # People name files `hw_1_2_anna.py` too. Then the numbers do not tell one from another.
    people = {(sender.id, sender.student) for sender in canvas.values()}
    numbers = {(sender.id, sender.order) for sender in canvas.values()}
    ids = dict(people)
    one_short_id = len(canvas) > 1 and len(ids) == 1 and len(next(iter(ids))) < 2
    distinct = (
        2 * len(ids) > len(people) and len(numbers) >= min(len(canvas), 2) and not one_short_id
    )
    return found | canvas if distinct and 2 * len(canvas) >= len(names) - len(found) else found


def _moodle(name: str) -> Sender | None:
    found = _MOODLE.fullmatch(name)
    return Sender(found["who"], found["id"], file=found["file"]) if found else None


def _brightspace(name: str) -> Sender | None:
    if not (found := _BRIGHTSPACE.fullmatch(name)):
        return None
    month = _MONTHS.find(found["when"].lower()) // 3 + 1
    hour = int(found["hour"]) % 12 + 12 * (found["half"] == "PM")
    when = f"{found['year']}-{month:02}-{found['day']:0>2} {hour:02}:{found['minute']}"
    return _attempt(Sender(found["who"], found["id"], file=found["file"] or ""), when)


def blackboard_assignment(names: Sequence[str]) -> str:
    """Both it and a username may hold underscores, but all of a download's names start with it."""
    starts = [found["who"] for name in names if (found := _BLACKBOARD.fullmatch(name))]
    shared = os.path.commonprefix(starts)  # noqa: RUF071
    return shared[: shared.rfind("_") + 1]


def _blackboard(names: Sequence[str], assignments: Sequence[str]) -> dict[str, Sender]:
    """`assignments` are as other downloads show them. One of a few students may show too much."""
    own = blackboard_assignment(names)
    start = min([own, *(one for one in assignments if one and own.startswith(one))], key=len)
    matches = {name: found for name in names if (found := _BLACKBOARD.fullmatch(name))}
    senders = {}
    for name, found in matches.items():
        username = found["who"][len(start) :]
        when = "{}-{}-{} {}:{}:{}".format(*found["when"].split("-"))
        senders[name] = _attempt(Sender(username, username, file=found["file"] or ".receipt"), when)
    return senders


def _attempt(sender: Sender, when: str) -> Sender:
    return sender._replace(order=int(re.sub(r"\D", "", when)), attempt=when)


def _canvas(name: str) -> Sender | None:
    ids = _CANVAS_IDS.search(name)
    if ids and len(ids[1]) <= 2 and re.match(r"\d{4,}_.", ids[3]):  # As in `group_7`.
        ids = _CANVAS_IDS.search(name, ids.start() + 1) or ids
    if text := _CANVAS_TEXT.fullmatch(name):
        who, sender = text["who"], Sender("", text["id"], file=text["file"])
    elif ids:
        who, sender = (
            name[: ids.start()],
            Sender("", ids[1], False, ids[3], int(ids[2]), f"upload {ids[2]}"),
        )
    else:
        return None
    student = re.sub(r"^LATE_(?=anon$)|_(LATE|late)$", "", who)
    return sender._replace(student=student, late=student != who) if student else None
