"""`judge serve`"""

import secrets
import signal
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from ipaddress import ip_address
from typing import NoReturn
from urllib.parse import urlsplit

from judge.base.errors import InputError
from judge.base.times import read_time
from judge.cli.assignments import assignment_of
from judge.cli.links import print_links
from judge.cli.notices import (
    keep_assignments,
    tell_of_hidden_problems,
    tell_of_known_seed,
    told_roster,
)
from judge.cli.options import DEFAULT_PORT, SITE_FOLDER, add_jobs, add_seed, site_address
from judge.course.grades import plain_assignment
from judge.course.live_roster import LiveRoster
from judge.model import Assignment, Problem
from judge.problem.catalog import all_problems, find_problems
from judge.report.style import harmless
from judge.sandbox.sandbox import Sandbox
from judge.store.connection import connect, sole_use
from judge.store.links import Links
from judge.store.result_store import ResultStore
from judge.store.term import TermStore
from judge.values.display import counted
from judge.web.app import create_app
from judge.web.course import Course
from judge.web.server import serve_until_interrupted
from judge.web.service import SubmissionService
from judge.web.site import Site
from judge.workers.cores import default_jobs

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--port",
        metavar="N",
        type=int,
        default=DEFAULT_PORT,
        help=f"the port to listen on (default: {DEFAULT_PORT})",
    )
    add(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; any but this machine's own needs --roster",
    )
    add("--roster", metavar="CSV", help="who may use it, in the columns name, id and role")
    add("--url", type=site_address, help="the address that people use, behind a proxy")
    add(
        "--assignment",
        metavar="A",
        action="append",
        default=[],
        help="offer this assignment; may be repeated",
    )
    add(
        "--problem",
        metavar="P",
        action="append",
        help="offer this problem, for 100 points; may be repeated",
    )
    add(
        "--deadline",
        metavar="WHEN",
        type=_deadline,
        help="without an assignment: work after this is marked late",
    )
    add(
        "--out",
        metavar="DIR",
        default=SITE_FOLDER,
        help=f"the folder for its database (default: {SITE_FOLDER})",
    )
    add_jobs(parser)
    add_seed(parser)


def _deadline(text: str) -> float:
    try:
        return read_time(text).timestamp()
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def main(options: Namespace) -> int:
    is_local = _is_loopback(options.host)
    is_public = options.url or not is_local
    if is_public and not options.roster:
        raise InputError(
            "serving beyond this machine needs --roster, so that each person has a link"
        )
    if options.roster and options.no_sandbox:
        raise InputError(
            "judge serve: a class's code must be confined, so --roster needs the sandbox"
        )
    roster = told_roster(options.roster) if options.roster else None
    assignments, problems = _offered(options)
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
        keep_assignments(TermStore(store), assignments, alone=True)
        if options.deadline:
            _mark_late_work(store, assignments[0], options.out)
        service = SubmissionService(store, problems, seed, workers)
        for problem in problems if options.problem or options.assignment else ():
            service.suite_for(problem.name)
        host = socket.gethostname() if options.host in ("0.0.0.0", "::") else options.host
        url = (
            options.url
            or f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        )
        names = frozenset([*_LOOPBACK_NAMES, str(urlsplit(url).hostname)])
        links = Links(store, LiveRoster(options.roster, roster, store).people) if roster else None
        if links:
            print_links(links, links.without_one(), url)
        token, hosts = secrets.token_urlsafe(24), names if is_local or options.url else None
        course, address = Course(service, assignments), listener.getsockname()[:2]
        app = create_app(Site(service, course, links, token, address, url, hosts))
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


def _offered(options: Namespace) -> tuple[list[Assignment], list[Problem]]:
    """Any problems that are in no assignment come first, as one of their own."""
    read = [assignment_of(path, []) for path in options.assignment]
    if options.problem or not read:
        loose = _problems(options.problem)
        read.insert(0, (plain_assignment(loose, options.deadline), loose))
    elif options.deadline:
        raise InputError("judge serve: --deadline is for --problem. An assignment's file has `due`")
    names = [assignment.name for assignment, _ in read]
    for name in (name for name in names if names.count(name) > 1):
        raise InputError(f"judge serve: two assignments' files are called {name}: rename one")
    return [one for one, _ in read], [problem for _, problems in read for problem in problems]


def _mark_late_work(store: ResultStore, assignment: Assignment, out: str) -> None:
    store.mark_late_after(deadline := assignment.due or 0, assignment.points)
    earlier = (one for one in store.history() if one.late and one.problem in assignment.points)
    if kept := sum((one.received or 0) <= deadline for one in earlier):
        advice = f"To forgive a student, use `judge extend {out} STUDENT --until WHEN`."
        print(
            harmless(
                f"Still late, by an earlier deadline: {counted(kept, 'submission')}. {advice}"
            ),
            file=sys.stderr,
        )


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
