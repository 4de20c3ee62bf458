"""Reads an assignment's YAML, and finds its problems."""

import os
import re
from collections.abc import Sequence
from typing import Any

from judge.base.errors import InputError
from judge.base.files import read_whole
from judge.base.times import read_time, zone_named
from judge.model import Assignment, Problem
from judge.problem.catalog import SPEC_FILE, find_problem, load_problem, paths_in
from judge.problem.schema import validate
from judge.problem.yaml_reader import Document


def read_assignment(path: str, uploads: Sequence[str] = ()) -> tuple[Assignment, list[Problem]]:
    document = Document(read_whole(path, max_megabytes=1), path)
    validate(document, "assignment")
    spec, problems = document.value, dict[str, Problem]()
    for reference in spec["problems"]:
        try:
            problem = _problem(str(reference), os.path.dirname(path), uploads)
        except InputError as error:
            document.refuse(("problems", reference), str(error))
        if problems.setdefault(problem.name, problem) is not problem:
            document.refuse(
                ("problems", reference), f"another problem is also called {problem.name}"
            )
    if not any(spec["problems"].values()):
        document.refuse(("problems",), "give at least one problem some points")
    name = os.path.splitext(os.path.basename(path))[0]
    assignment = Assignment(
        name,
        spec["title"],
        dict(zip(problems, spec["problems"].values())),
        percent_per_day=spec.get("late", {}).get("percent_per_day", 0),
        counts_last=spec.get("counts") == "last",
        **_times(document),
    )
    return assignment, list(problems.values())


def _problem(reference: str, folder: str, uploads: Sequence[str]) -> Problem:
    """By its path from the assignment's file, or else by its name, there or here."""
    path = os.path.normpath(os.path.join(folder, reference))
    if "/" in reference or reference.endswith((".yaml", ".yml", ".")):
        return find_problem(os.path.join(os.curdir, path), uploads)
    beside = [paths_in(os.path.join(folder, "problems")).get(reference, "")]
    beside.append(os.path.join(path, SPEC_FILE))
    own = next(filter(os.path.isfile, beside), None) if folder not in ("", os.curdir) else None
    return load_problem(own) if own else find_problem(reference, uploads)


def _times(document: Document) -> dict[str, Any]:
    spec, times = document.value, dict[str, float]()
    zone, key = spec.get("timezone", ""), "timezone"
    try:
        zone_named(zone)
        for key in (key for key in ("due", "opens", "closes") if key in spec):
            moment = read_time(spec[key], zone, day_ends=key != "opens")
            states_zone = re.search(r":.*(Z|[+-][\d:]+)$", spec[key].strip())
            zone = zone or (moment.strftime("%z") if states_zone else "")
            times[key] = moment.timestamp()
    except ValueError as error:
        document.refuse((key,), str(error))
    for first, second in (("opens", "due"), ("due", "closes"), ("opens", "closes")):
        if first in times and times.get(second, times[first]) < times[first]:
            document.refuse((second,), f"`{second}` must not be earlier than `{first}`")
    if "late" in spec and "due" not in spec:
        document.refuse(("late",), "add `due`, the time after which work is late")
    return times | {"zone": zone}
