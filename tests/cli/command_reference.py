"""Makes docs/commands.md from the commands' own options. Run it after changing one."""

import argparse
from pathlib import Path

from judge.cli.main import COMMANDS, parser_for

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
OPENING = """# Commands

This page says the same as `judge COMMAND --help`. `judge --version` prints the version.
[Scripts and CI](scripting.md#exit-codes) lists the exit codes.
"""


def innermost(parser):
    inner = [one for one in parser._actions if isinstance(one, argparse._SubParsersAction)]
    return innermost(next(iter(inner[0].choices.values()))) if inner else parser


def row(action):
    choices = action.choices and "\\|".join(action.choices)
    value = "" if action.nargs == 0 else action.metavar or choices or action.dest.upper()
    required = " It is required." * bool(action.required and action.option_strings)
    text = f"{action.help[0].upper()}{action.help[1:]}.{required}"
    return f"| `{' '.join([*action.option_strings, value]).strip()}` | {text} |"


def reference():
    sections = [OPENING]
    for name, summary in COMMANDS.items():
        parser = innermost(parser_for([name]))
        rows = [row(one) for one in parser._actions[1:] if one.help != argparse.SUPPRESS]
        table = ["", "| Option | Meaning |", "|---|---|", *rows] * bool(rows)
        sentence = f"{summary[0].upper()}{summary[1:]}."
        sections.append("\n".join([f"## {parser.prog}", "", sentence, *table, ""]))
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(reference())
