"""Reads and writes the times that people type. Inside the judge, a time is Unix seconds."""

import re
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

EXAMPLE = "2027-03-01T17:00+01:00"


def zone_named(name: str) -> tzinfo | None:
    """From `+0100` or `Europe/Berlin`. None is this machine's. Raises ValueError."""
    try:
        if name[:1] in "+-":
            return datetime.strptime(name, "%z").tzinfo if name else None
        return ZoneInfo(name)
    except (LookupError, OSError, ValueError):
        raise ValueError(f"`{name}` is not a time zone, such as Europe/Berlin") from None


def read_time(text: str, zone: str = "", *, day_ends: bool = True) -> datetime:
    """A date alone means that day's end, or else its start. Raises ValueError."""
    text = text.strip()
    whole = f"{text} 23:59:59.999" if day_ends and re.fullmatch(r"[\d-]+", text) else text
    try:
        moment = datetime.fromisoformat(re.sub(r" +(?=[+-]\d\d:?\d\d$|Z$)", "", whole))
        if moment.tzinfo is None:
            moment = moment.replace(tzinfo=zone_named(zone)) if zone else moment.astimezone()
        if 1971 < moment.year < 3000:
            return moment
    except (ValueError, OverflowError, OSError):
        pass
    raise ValueError(f"`{text}` must be a time like {EXAMPLE}")


def show_time(seconds: float, zone: str = "") -> str:
    moment = datetime.fromtimestamp(seconds).astimezone(zone_named(zone))
    return moment.isoformat(" ", "minutes")
