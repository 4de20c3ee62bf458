from fractions import Fraction

import pytest
from support import K_MEANS, run

from judge.grading.grader import Grader
from judge.model import Submission, arguments_of
from judge.problem.catalog import find_problem
from judge.sandbox.sandbox import Sandbox

pytestmark = pytest.mark.slow
LOOP = """
import math
import numpy as np
def k_means_assignment(points, centroids):
    labels = []
    for p in points:
        D = [{} for c in centroids]
        labels.append({})
    return labels
"""
ARRAYS = """
import numpy as np
def k_means_assignment(points, centroids):
    X, M = np.array(points, {0}), np.array(centroids, {0})
    return ({1}).argmin(1).tolist()
"""
SQUARES, FIRST = "sum((a - b) ** 2 for a, b in zip(p, c))", "D.index(min(D))"
BROADCAST = "((X[:, None] - M) ** 2).sum(2)"
EXPANSION = "(X * X).sum(1)[:, None] + (M * M).sum(1) - 2 * X @ M.T"
RIGHT = [
    LOOP.format("math.dist(p, c)", FIRST),
    LOOP.format("math.hypot(*(a - b for a, b in zip(p, c)))", FIRST),
    LOOP.format(f"{SQUARES} ** 0.5", FIRST),
    LOOP.format("math.fsum((a - b) * (a - b) for a, b in zip(p, c))", FIRST),
    LOOP.format("math.sqrt(sum(a * a + b * b - 2 * a * b for a, b in zip(p, c)))", FIRST),
    LOOP.format("math.hypot(*p) ** 2 - 2 * np.dot(p, c) + math.hypot(*c) ** 2", FIRST),
    LOOP.format("sum((a - b) ** 2 / len(p) for a, b in zip(p, c))", FIRST),
    ARRAYS.format("float", "np.hypot.reduce(abs(X[:, None] - M), axis=2)"),
    ARRAYS.format(None, BROADCAST),
    ARRAYS.format(None, EXPANSION),
    ARRAYS.format("float", f"np.sqrt({EXPANSION})"),
    ARRAYS.format("float", "(M * M).sum(1) / 2 - X @ M.T"),
    ARRAYS.format("float", "np.linalg.norm(X[:, None] - M, axis=2)"),
]
WRONG = {
    "float32": ARRAYS.format("'float32'", BROADCAST),
    "int32 for whole numbers": ARRAYS.format(
        "'int32' if all(type(x) is int for r in points + centroids for x in r) else float",
        BROADCAST,
    ),
    "labels in a byte": LOOP.format(SQUARES, f"{FIRST} % 256"),
    "an unstable sort": LOOP.format(
        SQUARES, f"{FIRST} if len(D) < 17 else int(np.argsort(D, kind='heapsort')[0])"
    ),
    "a huge stand-in for infinity": LOOP.format(SQUARES, f"{FIRST} if min(D) < 2e14 else 0"),
    "isclose": LOOP.format(SQUARES, "[math.isclose(x, min(D)) for x in D].index(True)"),
    "an epsilon": LOOP.format(SQUARES, "[x <= min(D) + 1e-18 for x in D].index(True)"),
    "zero is taken for unset": LOOP.format(f"{SQUARES} or math.inf", FIRST),
    "63 coordinates": LOOP.format("math.dist(p[:63], c[:63])", FIRST),
    "equal centroids merged": LOOP.format(
        SQUARES, f"{{tuple(c): j for j, c in enumerate(centroids)}}[tuple(centroids[{FIRST}])]"
    ),
    "largest difference": LOOP.format("max(abs(a - b) for a, b in zip(p, c))", FIRST),
    "fourth powers": LOOP.format(SQUARES.replace("2", "4"), FIRST),
    "no more centroids than points": LOOP.format(SQUARES, "D.index(min(D[:max(len(points), 9)]))"),
    "the first 1,999 points": LOOP.format(SQUARES, FIRST).replace("in points", "in points[:1999]"),
}


@pytest.mark.parametrize("seed", [0, 11, 12])
def test_the_answers_are_exact_and_every_right_method_gets_them(seed):
    with Sandbox() as sandbox, Grader(find_problem(K_MEANS), sandbox, seed) as grader:
        reasons = [grader.judge(Submission("right.py", source)).reason for source in RIGHT]
        cases = grader.cases
    assert reasons == [""] * len(RIGHT)
    for case in cases:
        points, centroids = (
            [[int(Fraction(x) * 2**400) for x in row] for row in rows]
            for rows in arguments_of(case.script)
        )
        tables = [[sum((a - b) ** 2 for a, b in zip(p, c)) for c in centroids] for p in points]
        assert case.steps[0].returned == [row.index(min(row)) for row in tables]


@pytest.mark.parametrize("mistake", WRONG)
def test_a_plausible_mistake_is_caught(mistake):
    assert run(WRONG[mistake], K_MEANS).verdict == "WA"


@pytest.mark.parametrize("label", [0, 1])
def test_a_constant_answer_scores_nothing(label):
    assert run(f"def k_means_assignment(p, c): return [{label}] * len(p)", K_MEANS).score == 0
