"""Turns away other sites' pages, and people without a link."""

import os
import socket
import struct
import sys
from contextlib import suppress
from hmac import compare_digest
from urllib.parse import unquote, urlsplit

from flask import Blueprint, abort, g, redirect, render_template, request
from werkzeug import Response

from judge.base import cache
from judge.model import Person
from judge.web.site import site

access = Blueprint("access", __name__)
SOLE_USER = Person("You")
_COOKIE = "judge_token"
_LEFT_COOKIE = "judge_left"
_FOR_ANYONE = {"static", "pages.base_styles", "pages.editor_file"}
_FOR_ANYONE |= {"access.join", "access.sign_in", "access.leave", "access.left"}
_COOKIE_SECONDS = 200 * 24 * 3600
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_POLICY = (
    "default-src 'self'; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; font-src data:; worker-src blob:; "  # For Monaco.
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
Address = tuple[str, int]
_LOCAL, _REMOTE, _USER, _INODE = 1, 2, 7, 9  # Columns of /proc/net/tcp.


@access.before_app_request
def admit() -> None:
    _refuse_other_sites()
    if request.endpoint in _FOR_ANYONE:
        return
    bearer = request.authorization.token if request.authorization else None
    person = _owner(bearer or request.cookies.get(_COOKIE, ""))
    if person is None and site().links:
        abort(401, "You are not signed in. Open the private link that your course gave you.")
    if person is None and not _is_from_our_account():
        abort(403, "This judge is for the user who started it. Open the link that it printed.")
    g.person = person or SOLE_USER
    if unquote(request.headers.get("Judge-Person", "")) not in ("", g.person.key):
        abort(401, "Someone else has signed in since this page was opened. Sign in again.")


def _owner(token: str) -> Person | None:
    if links := site().links:
        return links.owner(token)
    is_theirs = compare_digest(token.encode(errors="replace"), site().sole_token.encode())
    return SOLE_USER if is_theirs else None


def _is_from_our_account() -> bool:
    client = request.environ["REMOTE_ADDR"], int(request.environ["REMOTE_PORT"])
    return sys.platform == "linux" and account_of(client, site().address) == os.geteuid()


def _refuse_other_sites() -> None:
    # A hostile name can be pointed at 127.0.0.1, so the name must be one of ours.
    hosts, host = site().hosts, request.headers.get("Host", "")
    try:
        name = urlsplit(f"//{host}").hostname
    except ValueError:
        name = None
    if hosts is not None and (name not in hosts or "@" in host):
        abort(403, "This judge does not answer to that name. Behind a proxy, start it with --url.")
    origin = request.headers.get("Origin")
    own = (site().url, f"http://{host}", f"https://{host}")
    opens_a_page = request.method == "GET" and request.headers.get("Sec-Fetch-Mode") == "navigate"
    from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if origin not in (None, *own) or (from_elsewhere and not opens_a_page):
        abort(403, "Requests from other sites are refused.")


@access.after_app_request
def harden(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


@access.get("/join/<token>")
def join(token: str) -> Response:
    """Once its owner has signed out here, a link from this browser's history signs nobody in."""
    is_from_a_page = request.headers.get("Sec-Fetch-Site") == "cross-site"
    if _mark_of(token) in request.cookies.get(_LEFT_COOKIE, "") and not is_from_a_page:
        abort(401, "This link was signed out in this browser. If it is yours, paste it below.")
    return _signed_in(token)


@access.post("/join")
def sign_in() -> Response:
    return _signed_in(request.form.get("link", "").strip().rpartition("/")[2])


def _mark_of(token: str) -> str:
    return cache.digest("left", token)[:8]


def _signed_in(token: str) -> Response:
    if _owner(token) is None:
        abort(401, "This link is not valid. Ask the course staff for a new one.")
    response, secure = redirect("/", 303), site().url.startswith("https:")
    response.set_cookie(
        _COOKIE, token, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax"
    )
    return response


@access.post("/leave")
def leave() -> Response:
    response = redirect("/left", 303)
    marks = request.cookies.get(_LEFT_COOKIE, "")[-2000:] + _mark_of(
        request.cookies.get(_COOKIE, "")
    )
    response.set_cookie(_LEFT_COOKIE, marks, _COOKIE_SECONDS, httponly=True, samesite="Lax")
    response.delete_cookie(_COOKIE)
    return response


@access.get("/left")
def left() -> str:
    return render_template("sign_in.html", has_left=True)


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
