"""The LaTeX of a statement as Unicode that a terminal can show."""

import re
import unicodedata

_SYMBOLS = {
    **dict(zip(("le", "leq", "ge", "geq", "ne", "neq", "approx", "propto"), "≤≤≥≥≠≠≈∝")),
    **dict(zip(("cdot", "times", "pm", "sum", "prod", "infty", "in", "notin"), "·×±Σ∏∞∈∉")),
    **dict(zip(("to", "gets", "leftarrow", "dots", "ldots", "cdots", "mid", "top"), "→←←………|T")),
    **dict(zip(("|", "lvert", "rvert", "langle", "rangle"), "‖||⟨⟩")),
    **dict(zip(("lfloor", "rfloor", "lceil", "rceil", "ell", "lambda", "varepsilon"), "⌊⌋⌈⌉ℓλε")),
    **dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "limits", "!"), ""),
    **dict.fromkeys((",", ";", ":", " "), " "),
    **dict.fromkeys(("quad", "qquad", "\\"), "\t"),
}
_WRAPPERS = ("text", "mathrm", "mathbf", "mathbb", "mathcal", "operatorname", "boldsymbol")
_ACCENTS = {"bar": "\u0304", "hat": "\u0302", "tilde": "\u0303"}
_SCRIPTS = {
    "^": dict(zip("0123456789+-=()nidkT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵈᵏᵀ")),
    "_": dict(zip("0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")),
}
_TOKEN = re.compile(r"\\[A-Za-z]+\*?|\\.|.", re.DOTALL)
_SMALL = "".join(mark for marks in _SCRIPTS.values() for mark in marks.values())
_ONE_FACTOR = re.compile(
    rf"(?:[0-9.]+|.|‖[^‖]*‖|\|[^|]*\||[a-zA-Z]*\([^()]*\))[{_SMALL}\u0300-\u036f]*"
)
_AFTER_A_TERM = ("", *"+-=<>,.)}]", r"\right", r"\quad", r"\qquad", r"\le", r"\ge", r"\\")
_MAX_DEPTH = 50


def plain_math(latex: str) -> str:
    tokens = _TOKEN.findall(re.sub(r"\\lVert\s*|\s*\\rVert", "‖", latex))[::-1]
    text = ""
    while tokens:
        text += _term(tokens, 0)
    return re.sub(" +", " ", text).replace("\t", "  ").strip()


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
        if fits:
            return "".join(map(small.__getitem__, text))
        return f"[{text}]" if token == "_" else token + _bracketed(text)
    if name in ("frac", "tfrac", "dfrac"):
        fraction = f"{_bracketed(argument())} / {_bracketed(argument())}"
        following = next((one for one in reversed(tokens) if not one.isspace()), "")
        return fraction if following in _AFTER_A_TERM else f"({fraction})"
    if name == "sqrt":
        return "√" + _bracketed(argument())
    if name in _WRAPPERS or name in _ACCENTS:
        return argument() + _ACCENTS.get(name, "")
    return token if name is None else _SYMBOLS.get(name, _greek(name))


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if _ONE_FACTOR.fullmatch(text) else f"({text})"


def _greek(name: str) -> str:
    try:
        return unicodedata.lookup(f"GREEK {'CAPITAL' if name.istitle() else 'SMALL'} LETTER {name}")
    except KeyError:
        return name
