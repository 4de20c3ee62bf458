"""A page of Markdown with math, laid out for a terminal."""

import re
from itertools import zip_longest

from judge.report.latex import plain_math
from judge.report.style import Style

_BLOCK = re.compile(
    r"^```[^\n]*\n(?P<code>.*?)^```[ \t]*$|^\$\$(?P<math>.*?)\$\$[ \t]*$"
    r"|(?P<table>(?:^\|[^\n]*\n?)+)|(?P<indented>(?:^    [^\n]*\n?)+)|^#+ +(?P<heading>[^\n]*)"
    r"|^(?P<lead>[-*] |\d+\. )?(?P<prose>[^\n]+(?:\n(?![-*] |\d+\. |```|\$\$|#|\|)[^\n]+)*)",
    re.MULTILINE | re.DOTALL,
)
_CELL = re.compile(r"(?=.)((?:\\.|[^|])*)\|?")
_INLINE = re.compile(
    r"`([^`]+)`|\$(?! )([^$]+)(?<! )\$(?!\d)|(?<![\w*])\*\*?(?=\w|[`$])(.+?)(?<! )\*\*?(?![\w*])"
)


def markdown_lines(text: str, style: Style) -> list[str]:
    lines: list[str] = []
    in_list = False
    for block in _BLOCK.finditer(text.replace("\r\n", "\n")):
        if lines and not (in_list and block["lead"]):
            lines.append("")
        in_list = bool(block["lead"])
        if code := block["code"] or block["indented"]:
            indent = "    " if block["code"] else ""
            lines += [indent + style(line, "cyan") for line in code.rstrip("\n").split("\n")]
        elif block["math"]:
            lines.append("    " + style(plain_math(block["math"].strip().replace("\n", " "))))
        elif block["table"]:
            lines += _table(block["table"], style)
        elif block["heading"]:
            lines.append(style(inline(block["heading"]), "bold"))
        elif block["prose"]:
            lead = (block["lead"] or "").replace("-", "•").replace("*", "•")
            lines += style.paragraph(inline(" ".join(block["prose"].split())), lead=lead)
    return lines


def inline(text: str) -> str:
    return _INLINE.sub(
        lambda found: found[1] or (plain_math(found[2]) if found[2] else inline(found[3])), text
    )


def _table(text: str, style: Style) -> list[str]:
    lines = [line.strip().removeprefix("|") for line in text.splitlines() if line.strip("|-: ")]
    rows = [[style(_cell(cell)) for cell in _CELL.findall(line)] for line in lines]
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return ["  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _cell(text: str) -> str:
    return inline(text.strip()).replace("\\|", "|")
