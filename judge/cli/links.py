"""`judge links`"""

import csv
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from judge.base.errors import InputError
from judge.base.files import make_folder
from judge.cli.notices import told_roster
from judge.cli.options import DEFAULT_PORT, SITE_FOLDER, site_address
from judge.course.live_roster import LiveRoster
from judge.model import Person
from judge.report.grades import as_text_cell
from judge.store.connection import connect
from judge.store.links import Links
from judge.store.result_store import ResultStore


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("roster", metavar="CSV", help="the roster")
    local = f"http://127.0.0.1:{DEFAULT_PORT}"
    add("--url", type=site_address, default=local, help="the site's address")
    add("--out", metavar="DIR", default=SITE_FOLDER, help="the folder that judge serve uses")
    add("--reissue", metavar="ID", help="replace this person's link")


def main(options: Namespace) -> int:
    roster = told_roster(options.roster)
    make_folder(options.out)
    with connect(options.out, durable=True) as connection:
        store = ResultStore(connection)
        links = Links(store, LiveRoster(options.roster, roster, store).people)
        people = links.without_one()
        if options.reissue:
            people = [
                person for person in roster.people if options.reissue == (person.id or person.name)
            ]
            if not people:
                raise InputError(f"{options.roster}: nobody has the id `{options.reissue}`")
        if not people:
            print("Everyone has a link. To replace one, use --reissue ID.", file=sys.stderr)
        print_links(links, people, options.url)
    return 0


def print_links(links: Links, people: Sequence[Person], url: str) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows([["name", "id", "role", "link"]] if people else [])
    with links.issuing(people, url) as issued:
        for person, link in zip(people, issued):
            role = "staff" if person.is_staff else "student"
            writer.writerow([as_text_cell(person.name), as_text_cell(person.id), role, link])
        sys.stdout.flush()
