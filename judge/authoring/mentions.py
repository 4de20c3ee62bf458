"""The numbers and texts in a solution that its behaviour may turn on."""

import ast
from collections.abc import Iterator

_MAX_OF_A_KIND = 24
_MAX_WORD, _MAX_CHARACTERS, _MAX_NUMBER = 12, 64, 10**9
_NOT_BEHAVIOUR = (ast.Raise, ast.JoinedStr, ast.arg)
_OUTPUT = ("print", "input", "open", "exit", "sys.exit")


def mentions(*roots: ast.AST) -> list[float | str]:
    """With the neighbours of each whole number, since that is where a `<` and a `<=` differ."""
    numbers: list[float] = []
    texts: list[str] = []
    for value, is_whole_word in (found for root in roots for found in _constants(root, False)):
        if isinstance(value, str):
            texts += [value] * (0 < len(value) <= _MAX_WORD and is_whole_word)
            texts += value if len(value) <= _MAX_CHARACTERS and not is_whole_word else ""
        elif (
            isinstance(value, int | float) and not isinstance(value, bool) and value <= _MAX_NUMBER
        ):
            numbers += (
                [value, value - 1, value + 1] if isinstance(value, int) and value > 2 else [value]
            )
    return [*[*dict.fromkeys(numbers)][:_MAX_OF_A_KIND], *[*dict.fromkeys(texts)][:_MAX_OF_A_KIND]]


def _constants(node: ast.AST, is_whole_word: bool) -> Iterator[tuple[object, bool]]:
    """A text is a whole word where it is compared or listed. Elsewhere its characters count."""
    match node:
        case ast.Constant(value):
            yield from [(value, is_whole_word)] * (value != "__main__")
        case ast.Expr(ast.Constant()) | ast.Return(ast.Constant(str())):
            pass
        case ast.Call(function, arguments) if ast.unparse(function) in _OUTPUT:
            for part in (one for one in arguments if not isinstance(one, ast.Constant)):
                yield from _constants(part, False)
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            yield from _constants(left, True)
            yield from _constants(right, False)
        case ast.IfExp(test):
            yield from _constants(test, False)
        case _ if not isinstance(node, _NOT_BEHAVIOUR):
            for child in ast.iter_child_nodes(node):
                yield from _constants(child, not isinstance(node, ast.Assign | ast.For))
