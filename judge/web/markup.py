"""An author's Markdown and math as HTML. HTML in it stays text."""

from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _math(latex: str, options: dict[str, Any]) -> str:
    try:
        return LatexToMathML().convert_with_local_state(latex, displaystyle=options["display_mode"])
    except LatexError:
        return f"<code>{escape(latex)}</code>"


@lru_cache(maxsize=512)
def render(text: str) -> Markup:
    parser = MarkdownIt("js-default").use(
        dollarmath_plugin, renderer=_math, allow_labels=False, allow_space=False, allow_digits=False
    )
    return Markup(parser.render(text))
