"""Builds the zip that Gradescope takes as an autograder."""

import io
import json
import os
import shlex
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata, resources
from pathlib import Path

import judge
from judge.checking.tests import tests_packages
from judge.model import Assignment, Problem
from judge.suite.suite import Suite

_NEEDED = ("hypothesis", "msgpack", "numpy")  # An author's filter may import hypothesis.


def seed_kept_in(path: str) -> int | None:
    """That of an earlier autograder, so that building it again changes nobody's cases."""
    with suppress(OSError, zipfile.BadZipFile, LookupError, ValueError, TypeError):
        if os.path.isfile(path):
            with zipfile.ZipFile(path) as archive:
                return int(json.loads(archive.read("settings.json"))["seed"])
    return None


def build_autograder(suites: Sequence[Suite], assignment: Assignment, points: float) -> bytes:
    needed = packages_needed([suite.problem for suite in suites])
    scripts = resources.files("judge.course.gradescope") / "scripts"
    setup = (scripts / "setup.sh").read_text("utf-8").replace("@PACKAGES@", shlex.join(needed))
    settings = {"points": points, "seed": suites[0].seed, "assignment": assignment._asdict()}
    files = {
        "setup.sh": setup.encode(),
        "run_autograder": (scripts / "run_autograder").read_bytes(),
        "settings.json": json.dumps(settings).encode(),
    }
    files |= {f"suites/{at:03}.judge": suite.to_bytes() for at, suite in enumerate(suites)}
    files |= own_files()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def packages_needed(problems: Sequence[Problem]) -> list[str]:
    """What pip must install, so that another machine can judge these problems."""
    owners = metadata.packages_distributions()
    extras = {name for problem in problems for name in problem.reference.packages}
    extras |= {name for problem in problems if problem.tests for name in tests_packages(problem)}
    return [*_NEEDED, *(owner for name in sorted(extras) for owner in owners.get(name, [name]))]


def own_files() -> dict[str, bytes]:
    """The judge's package, without its problems."""
    package = Path(judge.__file__).parent
    return {
        f"judge/{path.relative_to(package).as_posix()}": path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.is_file() and not {"bundled", "__pycache__"} & set(path.relative_to(package).parts)
    }
