"""Serves the app over HTTP, so that slow or idle connections cannot keep anyone out."""

import logging
import socket
import sys
from typing import Any

from flask import Flask
from waitress.server import create_server

from judge.web.api import MAX_WAITERS
from judge.web.app import MAX_REQUEST_BYTES

MAX_CONNECTIONS = 900
_SPARE_FILES = 300  # For the workers, the database and the sandboxes.
_FILES_FOR_A_CONNECTION = 2  # A large request is kept in a temporary file.


def serve_until_interrupted(app: Flask, listener: socket.socket) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    most = _room_for_connections()
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=MAX_WAITERS + 8,
        connection_limit=most + MAX_WAITERS,
        channel_timeout=30,
        asyncore_use_poll=sys.platform != "win32",
        max_request_body_size=2 * MAX_REQUEST_BYTES,  # Up to here, the app explains.
        ident="judge",
    )
    accept = server.handle_accept

    def accept_and_keep_room() -> None:
        """Closes the oldest connection that has no whole request for the app to answer."""
        accept()  # First, or it could reuse a descriptor that still has an event waiting.
        if len(server.active_channels) > most:
            idle = [one for one in server.active_channels.values() if not one.requests]
            if idle:
                idle[0].handle_close()

    server.handle_accept = accept_and_keep_room
    server.run()


def _room_for_connections() -> int:
    if sys.platform == "win32":  # It serves one person there.
        return MAX_WAITERS
    import resource

    wanted = _FILES_FOR_A_CONNECTION * MAX_CONNECTIONS + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft = max(soft, min(wanted, hard))
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    return max(min(MAX_CONNECTIONS, (soft - _SPARE_FILES) // _FILES_FOR_A_CONNECTION), MAX_WAITERS)
