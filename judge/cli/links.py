"""`judge links`"""

import csv
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from judge.errors import InputError
from judge.report.grades import as_text_cell
from judge.store.connection import connect
from judge.store.ledger import Ledger
from judge.web.roster import Links, Person, read_roster


def main(options: Namespace) -> int:
    roster = read_roster(options.roster)
    os.makedirs(options.out, exist_ok=True)
    with connect(options.out, durable=True) as connection:
        links = Links(Ledger(connection), roster)
        people = links.without_one()
        if options.reissue:
            people = [person for person in roster if options.reissue == (person.id or person.name)]
            if not people:
                raise InputError(f"{options.roster}: nobody has the id `{options.reissue}`")
        if not people:
            print("Everyone has a link. To replace one, use --reissue ID.", file=sys.stderr)
        print_links(links, people, options.url)
    return 0


def print_links(links: Links, people: Sequence[Person], url: str) -> None:
    rows = [
        [as_text_cell(one.name), as_text_cell(one.id), "staff" if one.is_staff else "student", link]
        for one, link in zip(people, links.issue(people, url))
    ]
    if rows:
        csv.writer(sys.stdout, lineterminator="\n").writerows(
            [["name", "id", "role", "link"], *rows]
        )
