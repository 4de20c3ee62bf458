"""Copies are found through their disguises, and honest answers are left alone."""

import csv
import re
from pathlib import Path

import pytest
from support import K_MEANS, ROOT, SAMPLES, grade, grades, make_problem, write

pytestmark = pytest.mark.slow


def similar():
    with open("out/similar.csv", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_a_disguised_copy_and_a_copy_of_the_reference_come_first():
    original = """
        def k_means_assignment(points, centroids):
            table = {}
            for row, point in enumerate(points):
                for column in range(len(centroids) - 1, -1, -1):
                    gap = [(centroids[column][axis] - point[axis]) for axis in range(len(point))]
                    size = sum(map(lambda part: part * part, gap))
                    if row not in table or not size > table[row][0]:
                        table[row] = (size, column)
            return [table[row][1] for row in sorted(table.keys())]
    """
    write("class/original.py", original)
    renamed = re.sub(r"\b(table|row|column|gap|size|part)\b", r"my_\1", original)
    write("class/copy.py", renamed.replace("= {}", "= {}  # mine\n\n            unused = 0"))
    reference = (ROOT / "problems" / K_MEANS / "reference.py").read_text()
    write("class/leaked.py", "# my own\n" + reference)
    for name in ("math_dist", "numpy_broadcast", "numpy_identity", "plain_loop"):
        write(f"class/{name}.py", (SAMPLES / "accepted" / f"{name}.py").read_text())
    grade("class", problem=K_MEANS)
    pairs = [{row["student"], row["other"]} for row in similar()[:2]]
    assert {"original", "copy"} in pairs
    assert {"leaked", "(the reference)"} in pairs
    assert {row["score"] for row in grades()} == {"100"}
    assert "<mark>" in Path("out/report.html").read_text()
    assert "original" not in Path("out/feedback/copy.txt").read_text()


def test_starter_code_and_what_most_of_the_class_has_are_ignored():
    starter = (
        "def f(xs):\n    if not isinstance(xs, list) or len(xs) > 99:\n        raise ValueError\n"
    )
    make_problem("def f(xs): return 0", "starter: start.py\ncases: [{args: [[]]}]", start=starter)
    for number in range(12):
        write(f"class/usual{number}.py", "def f(xs):\n    return sum(x * x for x in xs if x > 0)\n")
    for name in ("idle1", "idle2"):
        write(f"class/{name}.py", starter)
    for name in ("twin1", "twin2"):
        write(f"class/{name}.py", starter + "    return len([1 for x in xs[::2] if x % 7 == 3])\n")
    grade("class")
    assert [(row["student"], row["other"], row["note"]) for row in similar()] == [
        ("twin1", "twin2", "The code is identical.")
    ]
