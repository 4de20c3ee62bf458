"""Tells which user of this machine is at the other end of a loopback connection."""

import socket
import struct
from contextlib import suppress

Address = tuple[str, int]
_LOCAL, _REMOTE, _USER, _INODE = 1, 2, 7, 9  # Columns of /proc/net/tcp.


def account_of(client: Address, server: Address) -> int | None:
    """None if no process on this machine holds the client's end."""
    as_ipv6 = [(host if ":" in host else f"::ffff:{host}", port) for host, port in (client, server)]
    tables = [("tcp", [client, server])] * (":" not in client[0]) + [("tcp6", as_ipv6)]
    for table, ends in tables:
        wanted = list(map(_as_listed, ends))
        with suppress(OSError), open(f"/proc/net/{table}") as lines:
            for row in (line.split() for line in lines if wanted[0] in line):
                # A socket that its process has closed has no inode, and is listed as root's.
                if [row[_LOCAL], row[_REMOTE]] == wanted and row[_INODE] != "0":
                    return int(row[_USER])
    return None


def _as_listed(address: Address) -> str:
    host, port = address
    packed = socket.inet_pton(socket.AF_INET6 if ":" in host else socket.AF_INET, host)
    return "".join(f"{word:08X}" for (word,) in struct.iter_unpack("=I", packed)) + f":{port:04X}"
