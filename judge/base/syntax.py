"""Reads the syntax of Python source, without running it."""

import ast
import warnings
from collections.abc import Iterator


def parse_quietly(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def syntax_error(lines: list[str]) -> SyntaxError | None:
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


def functions_in(tree: ast.Module) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def reached_from(tree: ast.Module, function: str) -> list[ast.stmt]:
    """The top-level definitions that a function uses, directly or not, and itself."""
    definitions = {
        node.name: node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }
    names = [function] if function in definitions else []
    for name in names:
        used = {word for statement in definitions[name].body for word in names_used(statement)}
        names += sorted(used & definitions.keys() - set(names))
    return [definitions[name] for name in names]


def outermost(tree: ast.Module, functions: list[str]) -> list[str]:
    """Those of the functions that no other one of them uses."""
    used = {getattr(node, "name", "") for one in functions for node in reached_from(tree, one)[1:]}
    return [function for function in functions if function not in used] or functions


def names_used(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
