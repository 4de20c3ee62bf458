"""Hands out children, and keeps the fork servers that make them."""

import sys
from typing import TYPE_CHECKING, Self

from judge.errors import SandboxUnavailableError
from judge.sandbox.child import Child, ServerLostError
from judge.sandbox.launch import ENVIRONMENT

if TYPE_CHECKING:
    from judge.sandbox.forkserver import ForkServer

Names = tuple[str, ...]


class Sandbox:
    def __init__(self, *, confined: bool = True, entropy: int = 0) -> None:
        """`entropy` seeds hashing, and the `random` and numpy generators before each call."""
        if confined and sys.platform != "linux":
            raise SandboxUnavailableError("confinement needs Linux")
        self.confined = confined
        self._environment = ENVIRONMENT | {"PYTHONHASHSEED": str(entropy)}
        self.layers: tuple[str, ...] = ()
        self._servers: dict[tuple[Names, Names], ForkServer] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._servers:
            self._servers.popitem()[1].close()

    def warm_up(self, preloads: Names = (), packages: Names = ()) -> None:
        """Starts a server without waiting for it."""
        if self.confined and (preloads, packages) not in self._servers:
            from judge.sandbox.forkserver import ForkServer

            self._servers[preloads, packages] = ForkServer(self._environment, preloads, packages)

    def require_confinement(self) -> None:
        """Raises SandboxUnavailableError now, and not at the first submission."""
        self.new_child().close()

    def new_child(self, preloads: Names = (), packages: Names = ()) -> Child:
        if not self.confined:
            from judge.sandbox.plain import PlainChild

            return PlainChild(self._environment, preloads)
        try:
            return self._fork(preloads, packages)
        except ServerLostError:
            self._servers.pop((preloads, packages)).close()
            return self._fork(preloads, packages)

    def _fork(self, preloads: Names, packages: Names) -> Child:
        from judge.sandbox.confined import ConfinedChild

        self.warm_up(preloads, packages)
        server = self._servers[preloads, packages]
        self.layers = ("seccomp", server.file_guard)
        return ConfinedChild(server)
