"""The LaTeX of a statement as Unicode that a terminal can show."""

import re
import unicodedata

_SYMBOLS = {
    **dict(zip(("le", "leq", "ge", "geq", "ne", "neq", "approx", "propto"), "≤≤≥≥≠≠≈∝")),
    **dict(zip(("cdot", "times", "pm", "sum", "prod", "infty", "in", "notin"), "·×±Σ∏∞∈∉")),
    **dict(zip(("to", "gets", "leftarrow", "dots", "ldots", "cdots", "mid", "top"), "→←←………|T")),
    **dict(zip(("lVert", "rVert", "|", "lvert", "rvert", "langle", "rangle"), "‖‖‖||⟨⟩")),
    **dict(zip(("lfloor", "rfloor", "lceil", "rceil", "ell", "lambda", "varepsilon"), "⌊⌋⌈⌉ℓλε")),
    **dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "limits", "!"), ""),
    **dict.fromkeys((",", ";", ":", " "), " "),
    **dict.fromkeys(("quad", "qquad", "\\"), "   "),
}
_WRAPPERS = ("text", "mathrm", "mathbf", "mathbb", "mathcal", "operatorname", "boldsymbol")
_ACCENTS = {"bar": "\u0304", "hat": "\u0302", "tilde": "\u0303"}
_SCRIPTS = {
    "^": dict(zip("0123456789+-=()nidkT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵈᵏᵀ")),
    "_": dict(zip("0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")),
}
_TOKEN = re.compile(r"\\[A-Za-z]+\*?|\\.|.", re.DOTALL)
_MAX_DEPTH = 50


def plain_math(latex: str) -> str:
    tokens = _TOKEN.findall(latex)[::-1]
    text = ""
    while tokens:
        text += _term(tokens, 0)
    return re.sub(r"‖ *(.*?) *‖", r"‖\1‖", re.sub(r"(?<=\S)  (?=\S)", " ", text)).strip()


def _term(tokens: list[str], depth: int) -> str:
    token = tokens.pop() if tokens else ""
    name = token[1:].rstrip("*") if token.startswith("\\") else None
    if depth > _MAX_DEPTH:
        return token

    def argument() -> str:
        return _term(tokens, depth + 1)

    if token == "{":
        text = ""
        while tokens and tokens[-1] != "}":
            text += argument()
        del tokens[-1:]
        return text
    if token in _SCRIPTS:
        text, small = argument(), _SCRIPTS[token]
        fits = all(character in small for character in text)
        return "".join(map(small.__getitem__, text)) if fits else token + _bracketed(text)
    if name in ("frac", "tfrac", "dfrac"):
        return f"{_bracketed(argument())} / {_bracketed(argument())}"
    if name == "sqrt":
        return "√" + _bracketed(argument())
    if name in _WRAPPERS or name in _ACCENTS:
        return argument() + _ACCENTS.get(name, "")
    return token if name is None else _SYMBOLS.get(name, _greek(name))


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if text.isalnum() or len(text) == 1 else f"({text})"


def _greek(name: str) -> str:
    try:
        return unicodedata.lookup(f"GREEK {'CAPITAL' if name.istitle() else 'SMALL'} LETTER {name}")
    except KeyError:
        return name
