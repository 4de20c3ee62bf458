"""Terminal text: colour where it is wanted, and users' text made harmless."""

import os
from typing import TextIO

from judge.base.files import legible

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
# Control characters move the cursor, and direction marks reorder what is read.
_UNSAFE = ((0, 8), (11, 31), (127, 159), (0x2028, 0x202E), (0x2066, 0x2069), (0xFFFE, 0xFFFF))
_ESCAPES = {at: ascii(chr(at))[1:-1] for first, last in _UNSAFE for at in range(first, last + 1)}


def harmless(text: str) -> str:
    if text.isprintable():
        return text
    return legible(text.translate(_ESCAPES))


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    is_able = stream.isatty() and os.environ.get("TERM") != "dumb"
    return is_able or bool(os.environ.get("FORCE_COLOR"))


class Style:
    """Colours and wraps text for one stream."""

    def __init__(self, *, colour: bool = False, width: int = 100) -> None:
        self.colour = colour
        self.width = width

    def __call__(self, text: str, *looks: str) -> str:
        """One line of text, safe to print."""
        text = harmless(text).replace("\n", "\\n")
        if not (self.colour and looks and text):
            return text
        return f"\x1b[{';'.join(str(_CODES[look]) for look in looks)}m{text}\x1b[0m"

    def paragraph(self, text: str, *looks: str, lead: str = "  ") -> list[str]:
        """Wrapped lines, the first after `lead` and the others lined up with it."""
        lines = text.split("\n")
        if any(len(lead) + len(line) > self.width for line in lines):
            import textwrap

            room = max(self.width - len(lead), 20)
            lines = [
                part
                for line in lines
                for part in textwrap.wrap(
                    line, room, break_long_words=False, break_on_hyphens=False
                )
            ]
        first_lead, indent = self(lead, "bold", *looks) if lead.strip() else lead, " " * len(lead)
        return [
            (indent if index else first_lead) + self(line, *looks)
            for index, line in enumerate(lines)
        ]


def style_for(stream: TextIO) -> Style:
    columns = os.get_terminal_size(stream.fileno()).columns if stream.isatty() else 0
    return Style(colour=wants_colour(stream), width=min(columns or 100, 100))
