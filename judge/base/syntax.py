"""Reads the syntax of Python source, without running it."""

import ast
import warnings
from collections.abc import Iterator
from functools import lru_cache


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


@lru_cache(maxsize=16)
def imported_modules(source: str, package: str) -> tuple[str, ...]:
    """Every module that the source may import, parents first. `package` is the source's own."""
    return tuple(_imports_in(source, package)) if "import" in source else ()


def _imports_in(source: str, package: str) -> Iterator[str]:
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


def methods_in(tree: ast.Module) -> dict[str, ast.FunctionDef]:
    """By names such as `Stack.push`."""
    return {
        f"{owner.name}.{node.name}": node
        for owner in tree.body
        if isinstance(owner, ast.ClassDef)
        for node in owner.body
        if isinstance(node, ast.FunctionDef)
    }


def reached_from(tree: ast.Module, *starts: str) -> list[ast.stmt]:
    """The top-level definitions that some names use, directly or not, and those themselves."""
    definitions = {
        node.name: node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }
    names = [name for name in starts if name in definitions]
    for name in names:
        parts = [*definitions[name].body, *getattr(definitions[name], "bases", ())]
        used = {word for part in parts for word in names_used(part)}
        names += sorted(used & definitions.keys() - set(names))
    return [definitions[name] for name in names]


def outermost(tree: ast.Module, functions: list[str]) -> list[str]:
    """Those of the functions that no other one of them uses."""
    used = {getattr(node, "name", "") for one in functions for node in reached_from(tree, one)[1:]}
    return [function for function in functions if function not in used] or functions


def names_used(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def top_level_names(tree: ast.Module) -> dict[str, ast.AST]:
    """Each name that a file sets, with the last definition, alias or variable that sets it."""
    found: dict[str, ast.AST] = {}
    waiting: list[ast.AST] = list(reversed(tree.body))
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                found[name] = node
            case ast.alias(name, asname):
                found[(asname or name).partition(".")[0]] = node
            case ast.Name(name, ast.Store()):
                found[name] = node
            case ast.Lambda() | ast.comprehension():
                pass
            case _:
                waiting += reversed(list(ast.iter_child_nodes(node)))
    return found
