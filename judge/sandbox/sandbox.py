"""Hands out children, and keeps the fork servers that make them."""

import sys
from typing import TYPE_CHECKING, Self

from judge.errors import SandboxUnavailableError
from judge.sandbox.child import Child
from judge.sandbox.launch import ENVIRONMENT

if TYPE_CHECKING:
    from judge.sandbox.forkserver import ForkServer


class Sandbox:
    def __init__(self, *, confined: bool = True, entropy: int = 0) -> None:
        """`entropy` seeds hashing, and the `random` and numpy generators before each call."""
        if confined and sys.platform != "linux":
            raise SandboxUnavailableError("confinement needs Linux")
        self.confined = confined
        self._environment = ENVIRONMENT | {"PYTHONHASHSEED": str(entropy)}
        self.layers: tuple[str, ...] = ()
        self._servers: dict[tuple[bool, tuple[str, ...]], ForkServer] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._servers:
            self._servers.popitem()[1].close()

    def warm_up(self, *, with_numpy: bool, packages: tuple[str, ...] = ()) -> None:
        """Starts a server without waiting for it."""
        if self.confined and (with_numpy, packages) not in self._servers:
            from judge.sandbox.forkserver import ForkServer

            self._servers[with_numpy, packages] = ForkServer(
                self._environment, with_numpy, packages
            )

    def require_confinement(self) -> None:
        """Raises SandboxUnavailableError now, and not at the first submission."""
        self.new_child(with_numpy=False).close()

    def new_child(self, *, with_numpy: bool, packages: tuple[str, ...] = ()) -> Child:
        if not self.confined:
            from judge.sandbox.plain import PlainChild

            return PlainChild(self._environment, with_numpy)
        from judge.sandbox.forkserver import ServerLostError

        try:
            return self._fork(with_numpy, packages)
        except ServerLostError:
            self._servers.pop((with_numpy, packages)).close()
            return self._fork(with_numpy, packages)

    def _fork(self, with_numpy: bool, packages: tuple[str, ...]) -> Child:
        from judge.sandbox.confined import ConfinedChild

        self.warm_up(with_numpy=with_numpy, packages=packages)
        server = self._servers[with_numpy, packages]
        self.layers = ("seccomp", server.file_guard)
        return ConfinedChild(server)
