"""Makes a problem's helper modules, and a student's own, importable from their text alone."""

from types import ModuleType

from judge.sandbox.inside.importer import Importer, importer_of
from judge.sandbox.inside.statements import StatementRunner

OWN_PACKAGE = "submission_folder"  # What a submission's relative imports start from.


def filename_of(module: str) -> str:
    return module.removeprefix(f"{OWN_PACKAGE}.").replace(".", "/") + ".py"


def helper_importer(sources: dict[str, str], piecewise: list[str], failures: list[str]) -> Importer:
    """A statement may fail in the modules that `piecewise` names. `failures` collects those."""

    def fill(module: ModuleType) -> None:
        name = module.__name__
        source, filename = sources[name], filename_of(name)
        module.__file__ = filename
        if name in piecewise:
            statements = StatementRunner(source, filename, vars(module), failures)
            while statements.next_line:
                statements.run_next()
        else:
            exec(compile(source, filename, "exec", dont_inherit=True), vars(module))

    return importer_of(dict.fromkeys(sources, fill))
