"""An author's Markdown and math, as HTML or laid out for a terminal. HTML in it stays text."""

from functools import lru_cache
from itertools import zip_longest
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from judge.report.latex import plain_math
from judge.report.style import Style

_BREAKS = {"softbreak": " ", "hardbreak": "\n"}


def _math_as_html(latex: str, options: dict[str, Any]) -> str:
    from math_core import LatexError, LatexToMathML  # A terminal has no need of it.

    try:
        return LatexToMathML().convert_with_local_state(latex, displaystyle=options["display_mode"])
    except LatexError:
        return f"<code>{escape(latex)}</code>"


_STRICT: Any = dict.fromkeys(("allow_labels", "allow_space", "allow_digits"), False)  # `$5` is text
_PARSER = MarkdownIt("js-default")
_PARSER.use(dollarmath_plugin, renderer=_math_as_html, double_inline=True, **_STRICT)


@lru_cache(maxsize=512)
def markdown_html(text: str) -> Markup:
    return Markup(_PARSER.render(text))


def markdown_lines(text: str, style: Style, lead: str = "") -> list[str]:
    """`lead` goes before the first line."""
    blocks = [_lines(node, style, lead) for node in SyntaxTreeNode(_PARSER.parse(text)).children]
    return [line for block in blocks for line in ("", *block)][1:]


def _lines(node: SyntaxTreeNode, style: Style, lead: str) -> list[str]:
    match node.type:
        case "fence" | "code_block":
            return ["    " + style(line, "cyan") for line in node.content.rstrip("\n").split("\n")]
        case "math_block":
            return ["    " + style(plain_math(node.content.strip().replace("\n", " ")))]
        case "table":
            rows = [
                [style(_inline(cell)) for cell in row.children]
                for row in node.walk()
                if row.type == "tr"
            ]
            widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
            return ["  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        case "heading" | "paragraph":
            return style.paragraph(_inline(node), *["bold"] * (node.type == "heading"), lead=lead)
    mark = (f"{node.info}. " if node.info else "• ") if node.type == "list_item" else ""
    if node.type == "blockquote":
        lead, mark = lead.removesuffix(" "), "> "
    leads = [lead + mark, *[" " * len(lead + mark)] * len(node.children)]
    return [line for child, own in zip(node.children, leads) for line in _lines(child, style, own)]


def _inline(node: SyntaxTreeNode) -> str:
    if node.type.startswith("math_inline"):
        return plain_math(node.content.replace("\n", " "))
    text = "".join(map(_inline, node.children)) if node.children else node.content
    before = node.previous_sibling.content[-1:] if node.previous_sibling else ""
    if node.type in ("em", "strong") and (before.isalnum() or "_" in node.markup):
        return node.markup + text + node.markup  # As in `2*3*4` or `__init__`.
    is_named_link = node.type == "link" and node.attrs["href"] != text
    return f"{text} ({node.attrs['href']})" if is_named_link else text + _BREAKS.get(node.type, "")
