"""Python files as text."""

import re
from collections.abc import Mapping
from functools import lru_cache
from importlib.util import decode_source

from judge.base.files import as_text

MAX_SOURCE_BYTES = 1 << 20
NOT_CODE = "# Not run:"  # Starts a comment on a notebook's cell that looks like code, but is not.
_DEFINITION = re.compile(
    r"^[ \t]*+(?:(?:async[ \t]+)?def|class)[ \t]+(\w+)|\bas[ \t]+(\w+)|^(\w++)[ \t]*+[:=]",
    re.MULTILINE,
)


def source_text(data: bytes) -> str:
    """Decodes a file as Python would. Raises ValueError with the cause and the fix."""
    if len(data) > MAX_SOURCE_BYTES:
        raise ValueError(f"the file is over the limit of {MAX_SOURCE_BYTES >> 20} MB")
    # A coding line can make characters that no UTF-8 file holds, and then `encode` refuses.
    return as_text(data, lambda data: decode_source(data).encode().decode())


@lru_cache(maxsize=4)
def definitions_in(source: str) -> Mapping[str, bool]:
    """The names that a file seems to define, and for each whether it does so with `def` or `class`.

    It reads lines and not syntax, so it is quick, and works on a file with a syntax error.
    """
    found = _DEFINITION.findall(source)
    others = {alias or variable: False for _, alias, variable in found if alias or variable}
    return others | {function: True for function, _, _ in found if function}


def functions_defined(source: str) -> list[str]:
    return [name for name, is_def in definitions_in(source).items() if is_def]
