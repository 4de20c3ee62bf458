"""Reads the time in a Brightspace name, which is written as the site's locale would."""

import re
import unicodedata

# How each month starts in English, French, Spanish, Portuguese, German and Dutch.
_MONTHS = ["jan|ene", "f[eé][bv]", "m[aä]r|maa|mrt", "a[pvb]r", "ma[yi]|mei", "jun|juin"]
_MONTHS += ["jul|juil", "aug|ao[uû]|ago", "se[pt]", "o[ck]t|out", "nov", "d[eéi][cz]"]
_TIME = re.compile(r"(?<!\d)(\d\d?)(?:[_:.]| ?h ?)?(\d\d)\s*(?:([ap])\.?\s?m\.?|uhr)?$")


def read_date(text: str) -> str | None:
    """As `2027-01-31 23:59`, or None where the day and the month cannot be told."""
    text = unicodedata.normalize("NFC", text).lower().strip()
    if not (time := _TIME.search(text)):
        return None
    date, hour = text[: time.start()], int(time[1])
    hour = hour % 12 + 12 * (time[3] == "p") if time[3] else hour
    months = [str(at) for at, start in enumerate(_MONTHS, 1) if re.search(rf"\b({start})", date)]
    match re.findall(r"\d+", date), months:
        case [day, year], [month] if len(year) == 4:
            pass
        case [year, month, day], [] if len(year) == 4:
            pass
        case _:
            return None
    return f"{year}-{month:0>2}-{day:0>2} {hour:02}:{time[2]}"
