"""`judge serve`"""

import re
import secrets
import signal
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from datetime import datetime
from ipaddress import ip_address
from typing import NoReturn
from urllib.parse import urlsplit

from judge.base.errors import InputError
from judge.cli.links import print_links
from judge.cli.notices import tell_of_hidden_problems, tell_of_known_seed
from judge.cli.options import DEFAULT_PORT, SITE_FOLDER, add_jobs, add_seed, site_address
from judge.course.roster import read_roster
from judge.model import Problem
from judge.problem.catalog import all_problems, find_problems
from judge.report.style import harmless
from judge.sandbox.sandbox import Sandbox
from judge.store.connection import connect, sole_use
from judge.store.links import Links
from judge.store.result_store import ResultStore
from judge.web.app import create_app
from judge.web.server import serve_until_interrupted
from judge.web.service import SubmissionService
from judge.web.site import Site
from judge.workers.cores import default_jobs

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", metavar="N", type=int, default=DEFAULT_PORT, help=f"default: {DEFAULT_PORT}")
    add("--host", default="127.0.0.1", help="the address to listen on; others need --roster")
    add("--roster", metavar="CSV", help="who may use it, in the columns name, id and role")
    add("--url", type=site_address, help="the address that people use, behind a proxy")
    add("--problem", metavar="P", action="append", help="offer only these; may be repeated")
    add("--deadline", metavar="WHEN", type=_deadline, help="work after this is marked late")
    add("--out", metavar="DIR", default=SITE_FOLDER, help=f"its database (default: {SITE_FOLDER})")
    add_jobs(parser)
    add_seed(parser)


def _deadline(text: str) -> float:
    try:
        whole_day = re.fullmatch(r"[\d-]+", text)
        return datetime.fromisoformat(f"{text} 23:59:59.999" if whole_day else text).timestamp()
    except ValueError:
        raise ArgumentTypeError(f"`{text}` must be like 2027-03-01T17:00+01:00") from None


def main(options: Namespace) -> int:
    is_local = _is_loopback(options.host)
    is_public = options.url or not is_local
    if is_public and not options.roster:
        raise InputError(
            "serving beyond this machine needs --roster, so that each person has a link"
        )
    roster = read_roster(options.roster) if options.roster else None
    problems = _problems(options.problem)
    tell_of_hidden_problems(problems)
    with Sandbox() as sandbox:
        sandbox.require_confinement()

    def taken() -> NoReturn:
        raise InputError(
            f"{options.out}: another judge is using this folder: choose one with --out"
        )

    with (
        _listen(options.host, options.port) as listener,
        sole_use(options.out, taken),
        connect(options.out, durable=True) as connection,
    ):
        store = ResultStore(connection)
        workers = options.jobs or default_jobs()
        seed = store.keep_seed(options.seed)
        tell_of_known_seed(seed, options)
        service = SubmissionService(store, problems, seed, options.deadline, workers)
        for problem in problems if options.problem else ():
            service.suite_for(problem.name)
        host = socket.gethostname() if options.host in ("0.0.0.0", "::") else options.host
        url = (
            options.url
            or f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        )
        names = frozenset([*_LOOPBACK_NAMES, str(urlsplit(url).hostname)])
        links = Links(store, roster) if roster else None
        if links:
            print_links(links, links.without_one(), url)
        token, hosts = secrets.token_urlsafe(24), names if is_local or options.url else None
        app = create_app(Site(service, links, token, listener.getsockname()[:2], url, hosts))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), service.open():
            serving = f"Serving at {url}/ with results in {options.out}. Ctrl-C stops it."
            print(harmless(serving), flush=True)
            if not links:
                advice = f"Only your account is let in. If it refuses you, open {url}/join/{token}"
                print(advice, flush=True)
            serve_until_interrupted(app, listener)
            raise KeyboardInterrupt  # It returns on one. Jobs that are cut off stay queued.
    return 0


def _problems(names: list[str] | None) -> list[Problem]:
    if names:
        return find_problems(names)
    problems, broken = all_problems()
    for error in broken:
        print(harmless(f"Left out: {error}"), file=sys.stderr)
    return problems


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}: see --port") from None
