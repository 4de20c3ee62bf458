"""Reads who handed in what, and when, from the names that course platforms give to files."""

import os
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from judge.uploads.dates import read_date

CANVAS, MOODLE = "Canvas", "Moodle"
ANONYMOUS = "anon"
_MOODLE = re.compile(
    r"(?P<who>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext|comments)_?(?P<file>.*)"
)
# The word before the time is `attempt`, in the site's language.
_BLACKBOARD = re.compile(
    r"(?P<who>.+?_.+?)_[^\W\d_]+_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.*)|\.txt)"
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ ?- ?(?:\S*\d\S* (?:- )?)?(?P<who>\S.*?) ?- "
    r"(?P<when>(?:(?! - ).){0,30}?(?<!\d)20\d\d(?:(?! - ).){3,30})(?: - (?P<file>.*))?"
)
_CANVAS_IDS = re.compile(r"(?=_([1-9]\d*)_([1-9]\d*)_(.+))")
_CANVAS_FORMS = (
    re.compile(r"(?P<who>(?:LATE_)?anon)_(?P<id>[A-Za-z\d]{5})_(?P<upload>\d+)_(?P<file>.+)"),
    re.compile(r"(?P<who>(?:LATE_)?anon)_(?P<id>[A-Za-z\d]{5})_(?P<file>(?:text|link)\.html)"),
    re.compile(r"(?P<who>.*?\D)(?P<id>\d+)_question_\d+_(?P<upload>\d+)_(?P<file>.+)"),
    re.compile(r"(?P<who>.+)_(?P<id>\d+)_(?P<file>(?:text|link)\.html)"),
)
_FIELDS = {"student": r".+?", "id": r".+?", "file": r".+"}


class Sender(NamedTuple):
    """What a file's name says of who handed it in."""

    student: str
    id: str = ""
    late: bool = False
    file: str = ""  # What the student called it. Empty for a folder that the platform made.
    order: int = 0  # Later attempts are greater.
    attempt: str = ""
    platform: str = ""

    @property
    def time(self) -> str:
        """When it was handed in, on the platform's clock, if the name says."""
        return self.attempt if self.order and not self.is_one_file else ""

    @property
    def is_one_file(self) -> bool:
        """Canvas numbers each file, so two of them may be one attempt."""
        return self.attempt.startswith("upload")


def composed(name: str) -> str:
    """One spelling for each accented letter. macOS writes the letter and its accent apart."""
    return unicodedata.normalize("NFC", name)


def name_words(name: str, *, in_order: bool = False) -> list[str]:
    """Without case, accents or punctuation, so that two spellings of a name can be compared."""
    letters = (one for one in unicodedata.normalize("NFKD", name) if not unicodedata.combining(one))
    words = re.findall(r"[^\W_]+", "".join(letters).casefold())
    return words if in_order else sorted(words)


def name_pattern(template: str) -> re.Pattern[str]:
    """From a text such as `{student}_*_{file}`. Raises ValueError with the cause."""
    pieces = re.split(r"(\{\w*\}|\*)", composed(template))
    fields = [piece[1:-1] for piece in pieces[1::2] if piece != "*"]
    is_known = set(fields) <= _FIELDS.keys() and len(set(fields)) == len(fields)
    if not is_known or not {"student", "id"} & set(fields) or len(pieces) > 17:
        raise ValueError("it needs {student} or {id}, may have {file}, and uses * for the rest")
    wild = {"*": ".*?"} | {f"{{{name}}}": f"(?P<{name}>{rule})" for name, rule in _FIELDS.items()}
    return re.compile("".join(wild.get(piece) or re.escape(piece) for piece in pieces))


def read_by_pattern(name: str, pattern: re.Pattern[str]) -> Sender | None:
    if not (found := pattern.fullmatch(composed(name))):
        return None
    fields = dict.fromkeys(_FIELDS, "") | found.groupdict()
    student = fields["student"] or fields["id"]
    return Sender(student, fields["id"], file=fields["file"], platform="--names")


def read_names(names: Sequence[str], assignments: Sequence[str] = ()) -> dict[str, Sender]:
    """The senders of those names that a platform wrote.

    Students choose how their names end, and could make one look like another platform's. So all
    are read in one way: the one that fits the most, and leaves the most to the students.
    """
    readings = [
        {name: sender for name in names if (sender := read(name))}
        for read in (_moodle, _brightspace)
    ]
    # People's own names can have these two forms by chance, but not half of them.
    for found in (_blackboard(names, assignments), _canvas_download(names)):
        readings += [found] * (2 * len(found) >= len(names))
    return max(readings, key=lambda one: (len(one), sum(len(who.file) for who in one.values())))


def _canvas_download(names: Sequence[str]) -> dict[str, Sender]:
    canvas = {name: sender for name in names if (sender := _canvas(name))}
    # People name files `hw_1_2_anna.py` too. Then the numbers do not tell one from another.
    people = {(sender.id, sender.student) for sender in canvas.values()}
    numbers = {(sender.id, sender.order) for sender in canvas.values()}
    ids = dict(people)
    one_short_id = len(canvas) > 1 and len(ids) == 1 and len(next(iter(ids))) < 2
    distinct = (
        2 * len(ids) > len(people) and len(numbers) >= min(len(canvas), 2) and not one_short_id
    )
    return canvas if distinct else {}


def _moodle(name: str) -> Sender | None:
    """The students who are in no group hand in together, with no id."""
    if not (found := _MOODLE.fullmatch(name)):
        return None
    return Sender(found["who"], found["id"] or "", file=found["file"], platform=MOODLE)


def _brightspace(name: str) -> Sender | None:
    if not (found := _BRIGHTSPACE.fullmatch(name)):
        return None
    sender = Sender(found["who"], found["id"], file=found["file"] or "", platform="Brightspace")
    when = read_date(found["when"])
    return _attempt(sender, when) if when else sender._replace(attempt=found["when"])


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
        sender = Sender(username, username, file=found["file"] or ".receipt", platform="Blackboard")
        senders[name] = _attempt(sender, "{}-{}-{} {}:{}:{}".format(*found["when"].split("-")))
    return senders


def _attempt(sender: Sender, when: str) -> Sender:
    return sender._replace(order=int(re.sub(r"\D", "", when)), attempt=when)


def _canvas(name: str) -> Sender | None:
    ids = _CANVAS_IDS.search(name)
    if ids and len(ids[1]) <= 2 and re.match(r"\d{4,}_.", ids[3]):  # As in `group_7`.
        ids = _CANVAS_IDS.search(name, ids.start() + 1) or ids
    usual = ids and {"who": name[: ids.start()], "id": ids[1], "upload": ids[2], "file": ids[3]}
    readings = [found.groupdict() for form in _CANVAS_FORMS if (found := form.fullmatch(name))]
    # The student chose the end of the name, so the reading whose id comes first is Canvas's own.
    fields = min(filter(None, [*readings, usual]), key=lambda one: len(one["who"]), default=None)
    if fields is None:
        return None
    student = re.sub(r"^LATE_(?=anon$)|_(LATE|late)$", "", fields["who"])
    is_late = student != fields["who"]
    sender = Sender(student, fields["id"], is_late, fields["file"], platform=CANVAS)
    if upload := fields.get("upload"):
        sender = sender._replace(order=int(upload), attempt=f"upload {upload}")
    return sender if student else None
