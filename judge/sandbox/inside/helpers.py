"""Makes a problem's helper modules, and a student's own, importable from their text alone."""

from importlib.machinery import ModuleSpec
from types import ModuleType

from judge.sandbox.inside.statements import StatementRunner

OWN_PACKAGE = "submission_folder"  # What a submission's relative imports start from.


def filename_of(module: str) -> str:
    return module.removeprefix(f"{OWN_PACKAGE}.").replace(".", "/") + ".py"


class Helpers:
    def __init__(self, sources: dict[str, str], piecewise: list[str], failures: list[str]) -> None:
        """A statement may fail in the modules that `piecewise` names. `failures` collects those."""
        self._sources, self._piecewise, self._failures = sources, piecewise, failures

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._sources:
            return None
        is_package = any(other.startswith(f"{name}.") for other in self._sources)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        source, filename = self._sources[name], filename_of(name)
        module.__file__ = filename
        if name in self._piecewise:
            statements = StatementRunner(source, filename, vars(module), self._failures)
            while statements.next_line:
                statements.run_next()
        else:
            exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
