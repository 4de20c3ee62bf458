"""Python files as text."""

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
