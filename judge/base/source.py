"""Python files as text."""

from collections.abc import Iterator
from importlib.util import decode_source
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import ast

MAX_SOURCE_BYTES = 1 << 20


def source_text(data: bytes) -> str:
    """Decodes a file as Python would. Raises ValueError with the cause and the fix."""
    if len(data) > MAX_SOURCE_BYTES:
        raise ValueError(f"the file is over the limit of {MAX_SOURCE_BYTES >> 20} MB")
    try:
        text = decode_source(data)
        text.encode()  # A coding line can make characters that no UTF-8 file holds.
    except (SyntaxError, ValueError, LookupError) as error:
        raise ValueError(f"this is not UTF-8 text ({error}): save the file as UTF-8") from None
    if "\0" in text:
        raise ValueError("this is not UTF-8 text (it holds null bytes): save the file as UTF-8")
    return text


def parse_quietly(source: str) -> "ast.Module | None":
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def syntax_error(lines: list[str]) -> SyntaxError | None:
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(lines))
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        pass
    return None


def imported_modules(source: str, package: str) -> Iterator[str]:
    """Every module that the source may import, parents first. `package` is the source's own."""
    import ast

    tree = parse_quietly(source)
    # A text with one broken statement does not parse as a whole.
    lines = [] if tree else [line.strip() for line in source.split("\n") if "import " in line]
    for root in [tree, *map(parse_quietly, lines)]:
        for node in ast.walk(root) if root else ():
            match node:
                case ast.Import(aliases):
                    names = [alias.name.split(".") for alias in aliases]
                case ast.ImportFrom(module, aliases, level):
                    parents = package.split(".")
                    base = parents[: len(parents) - level + 1] if level else []
                    base += module.split(".") if module else []
                    names = [[*base, alias.name] for alias in aliases]
                case ast.Call(
                    ast.Name("import_module" | "__import__") | ast.Attribute(_, "import_module"),
                    [ast.Constant(str(name)), *_],
                ):
                    names = [name.split(".")]
                case _:
                    names = []
            for words in names:
                yield from (".".join(words[: count + 1]) for count in range(len(words)))
