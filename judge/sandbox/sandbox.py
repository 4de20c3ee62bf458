"""Hands out children, and keeps the fork servers that make them."""

import sys
from contextlib import AbstractContextManager
from typing import Any

from judge.base.errors import SandboxUnavailableError
from judge.model import Environment
from judge.sandbox.child import Child, ServerLostError
from judge.sandbox.launch import start_server, variables_for

if sys.platform == "linux":
    from judge.sandbox.confined import ConfinedChild
    from judge.sandbox.forkserver import ForkServer


class Sandbox(AbstractContextManager["Sandbox"]):
    """Makes children. It keeps one fork server for each environment."""

    confines_by_default = True  # `--no-sandbox` turns this off for the whole process.

    def __init__(
        self, *, confined: bool | None = None, entropy: int = 0, started: Any = None
    ) -> None:
        """`entropy` seeds hashing, and the `random` and numpy generators before each call.

        `started` is from `start_server`, for a caller that wants it to start as early as can be.
        """
        confined = self.confines_by_default if confined is None else confined
        if confined and sys.platform != "linux":
            raise SandboxUnavailableError("confinement needs Linux")
        self.confined = confined
        self._entropy, self._started = entropy, started
        self.layers: tuple[str, ...] = ()
        self._servers: dict[Environment, ForkServer] = {}

    def __exit__(self, *_: object) -> None:
        while self._servers:
            self._servers.popitem()[1].close()

    def warm_up(self, environment: Environment) -> None:
        """Starts a server without waiting for it."""
        if self.confined and environment not in self._servers:
            started, self._started = self._started or start_server(self._entropy), None
            self._servers[environment] = ForkServer(started, environment)

    def require_confinement(self) -> None:
        """Raises SandboxUnavailableError now, and not at the first submission."""
        self.new_child(Environment()).close()

    def new_child(self, environment: Environment) -> Child:
        if not self.confined:
            from judge.sandbox.plain import PlainChild

            return PlainChild(variables_for(self._entropy), environment)
        try:
            return self._fork(environment)
        except ServerLostError:
            self._servers.pop(environment).close()
            return self._fork(environment)

    def _fork(self, environment: Environment) -> Child:
        self.warm_up(environment)
        server = self._servers[environment]
        self.layers = ("seccomp", server.file_guard)
        return ConfinedChild(server)
