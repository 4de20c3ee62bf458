"""YAML as people type it, with the line of everything in it.

Scalars follow YAML 1.2, not PyYAML's 1.1: `1e-6` is a number, `no` is text and `010` is ten.
"""

import re
from collections.abc import Iterator
from typing import Any, NoReturn

import yaml

from judge.base.errors import InputError
from judge.base.files import not_text

MAX_DEPTH = 100
MAX_VALUES = 4_000_000  # Counted with aliases written out.
MAX_REPEATED_VALUES = 1_000_000

Path = tuple[Any, ...]
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS: dict[str, object] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = re.compile(
    rf"[-+]?(?:(?P<whole>{_DIGITS})|(?P<based>0x[0-9a-fA-F]+|0o[0-7]+)"
    rf"|(?P<real>(?:{_DIGITS}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<special>\.(?:inf|Inf|INF|nan|NaN|NAN)))"
)
_PYTHONISM = re.compile(r"""None|-?inf|nan|\( *(?:-?[\d.]+|["'].*)(?:,.*)?|b["'].*|float\(.*""")
_LINES_KEPT_TO_DEPTH = 5
_TEXTS = ("groups", None), ("problems", None), ("due",), ("opens",), ("closes",), ("timezone",)


class Document:
    """A YAML file's value. It can refuse any part of that, naming the part's line."""

    def __init__(self, data: bytes, filename: str) -> None:
        self.filename = filename
        self.pythonisms: list[tuple[Path, int, str]] = []  # Text that was likely meant otherwise.
        self.block_texts: set[Path] = set()  # Those that start on the line below their key.
        self._lines: dict[Path, int] = {}
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._repeated = self._deepest = 0
        try:
            self._events: Iterator[Any] = yaml.parse(data, LOADER)
            self.value = self._root()
        except yaml.MarkedYAMLError as error:
            self._refuse_syntax(error, data)
        except yaml.reader.ReaderError as error:
            line = data.count(b"\n", 0, error.position) + 1
            self._refuse(line, not_text(error.reason))

    def line(self, path: Path) -> int:
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)

    def refuse(self, path: Path, message: str) -> NoReturn:
        self._refuse(self.line(path), message)

    def _refuse(self, line: int, message: str) -> NoReturn:
        raise InputError(f"{self.filename}:{line}: {message}") from None

    def _refuse_syntax(self, error: yaml.MarkedYAMLError, data: bytes) -> NoReturn:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        message = f"{error.problem}"
        if error.context and error.context_mark and error.context_mark.line + 1 != line:
            message += f", {error.context} that starts on line {error.context_mark.line + 1}"
        if b"\t" in b"".join(data.splitlines()[line - 1 : line]):
            message += ": use spaces, not tabs"
        elif at := data[: len(b"".join(data.splitlines(True)[:line]))].find(b"\xc2\xa0") + 1:
            line, message = data.count(b"\n", 0, at) + 1, "retype the no-break space on this line"
        elif data.splitlines()[line - 1 : line] and data.splitlines()[line - 1].startswith(b"```"):
            message = "remove this line, which is Markdown"
        elif "mapping values" in message:
            message += ": check the indentation, and put quotes round text that holds `: `"
        self._refuse(line, message)

    def _root(self) -> Any:
        roots = []
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                root = self._node(event, ())
                roots += [] if root is None else [root]
                if len(roots) > 1:
                    self._refuse(_line_of(event), "a second document starts here: remove the `---`")
        return roots[0] if roots else None

    def _node(self, event: Any, path: Path) -> Any:
        if len(path) <= _LINES_KEPT_TO_DEPTH and path[2:3] != ("args",):
            self._lines.setdefault(path, _line_of(event))
        values_before, deepest_before = self._values, self._deepest
        self._deepest = len(path)
        self._values += 1
        kind = type(event)
        if kind is yaml.AliasEvent:
            value = self._alias(event, _line_of(event))
        elif len(path) > MAX_DEPTH:
            value = None
        elif event.tag not in (None, "tag:yaml.org,2002:str"):
            self._refuse(_line_of(event), "tags are not read: use `call` and `expect_literal`")
        elif kind is yaml.ScalarEvent:
            value = self._scalar(event, path)
        else:
            value = self._mapping(path) if kind is yaml.MappingStartEvent else self._sequence(path)
        if self._deepest > MAX_DEPTH:
            self._refuse(_line_of(event), f"this nests more than {MAX_DEPTH} levels deep")
        if self._values > MAX_VALUES:
            self._refuse(_line_of(event), f"the file holds more than {MAX_VALUES:,} values")
        if event.anchor and kind is not yaml.AliasEvent:
            size, height = self._values - values_before, self._deepest - len(path)
            self._anchors[event.anchor] = (value, size, height)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _alias(self, event: Any, line: int) -> Any:
        if event.anchor not in self._anchors:
            self._refuse(line, f"`*{event.anchor}` names nothing above it; text needs quotes")
        value, size, height = self._anchors[event.anchor]
        self._repeated += size
        self._deepest += height
        self._values += size
        if self._repeated > MAX_REPEATED_VALUES:
            self._refuse(line, f"aliases repeat more than {MAX_REPEATED_VALUES:,} values")
        return value

    def _scalar(self, event: Any, path: Path) -> Any:
        text: str = event.value
        self._values += len(text) // 16  # So that aliases of long text count for what they cost.
        if event.style in ("|", ">"):
            self.block_texts.add(path)
        if event.style or event.tag or (text and _is_text(path)):
            return text
        if _PYTHONISM.fullmatch(text):
            self.pythonisms.append((path, _line_of(event), text))
        number = _NUMBER.fullmatch(text)
        if number is None:
            return _WORDS.get(text, text)
        if number.lastgroup in ("real", "special"):
            return float(text.replace(".", "") if number.lastgroup == "special" else text)
        try:
            return int(text, 10 if number.lastgroup == "whole" else 0)
        except ValueError:
            self._refuse(_line_of(event), "this number has too many digits: write it as 0x...")

    def _sequence(self, path: Path) -> list[Any]:
        items: list[Any] = []
        while type(event := next(self._events)) is not yaml.SequenceEndEvent:
            items.append(self._node(event, (*path, len(items))))
        return items

    def _mapping(self, path: Path) -> dict[Any, Any]:
        entries: dict[Any, Any] = {}
        merged: dict[Any, Any] = {}
        seen_on: dict[Any, int] = {}
        while type(event := next(self._events)) is not yaml.MappingEndEvent:
            line = _line_of(event)
            key = self._node(event, (*path, None))
            if isinstance(key, list | dict):
                self._refuse(line, "a key must be plain: use `call` or `expect_literal` for others")
            if key in seen_on:
                self._refuse(line, f"`{key}` is already given on line {seen_on[key]}: keep one")
            seen_on[key] = line
            if len(path) < _LINES_KEPT_TO_DEPTH:
                self._lines[*path, key] = line
            value = self._node(next(self._events), (*path, key))
            if key != "<<" or getattr(event, "style", None):
                entries[key] = value
                continue
            for base in value if isinstance(value, list) else [value]:
                if not isinstance(base, dict):
                    self._refuse(line, "`<<` merges mappings only")
                merged = base | merged
        return merged | entries


def _is_text(path: Path) -> bool:
    """Names, and a program's input and output, stay text even if they look like numbers."""
    if path[:1] == ("cases",) and (
        path[2:] in (("stdin",), ("stdout",)) or (len(path) == 4 and path[2] in ("argv", "files"))
    ):
        return True
    in_a_case = (
        len(path) == 3 and path[0] in ("cases", "random", "tests") and path[2] in ("group", "name")
    )
    return in_a_case or path in _TEXTS


def _line_of(event: Any) -> int:
    return int(event.start_mark.line) + 1
