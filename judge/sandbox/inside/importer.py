"""Lets modules be imported that are not files which the sandbox can read."""

from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType

Fill = Callable[[ModuleType], object]


class Importer:
    """For `sys.meta_path`. `find` gives what fills the named module, or None to pass it on."""

    def __init__(
        self, find: Callable[[str], Fill | None], is_package: Callable[[str], bool]
    ) -> None:
        self._find, self._is_package = find, is_package

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not (fill := self._find(name)):
            return None
        return ModuleSpec(name, self, loader_state=fill, is_package=self._is_package(name))  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        module.__spec__.loader_state(module)


def importer_of(modules: dict[str, Fill]) -> Importer:
    return Importer(modules.get, lambda name: any(one.startswith(f"{name}.") for one in modules))
