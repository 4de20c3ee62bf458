"""A tie must hold however a student computes a distance, in every problem that has ties."""

import pytest

from judge.grading.grader import Grader
from judge.model import Submission
from judge.problem.catalog import find_problem
from judge.sandbox.sandbox import Sandbox

pytestmark = pytest.mark.slow
PLAIN = "sum((a - b) ** 2 for a, b in zip("
DISTANCES = [
    "norm(p) ** 2 - 2 * dot(p, c) + norm(c) ** 2",
    "norm(p) ** 2 + norm(c) ** 2 - 2 * dot(p, c)",
    "reduce(math.hypot, (a - b for a, b in zip(p, c)), 0) ** 2",
    "sum((a - b) ** 2 / len(p) for a, b in zip(p, c))",
]
TOOLS = """
import math
from functools import reduce
def dot(p, c): return sum(a * b for a, b in zip(p, c))
def norm(p): return math.sqrt(dot(p, p))
def roundabout(pairs):
    p, c = zip(*pairs)
    return """
ARRAYS = """
import numpy as np
def k_means_assign_arrays(X, M):
    p, c = np.linalg.norm(X, axis=1)[:, None] ** 2, np.linalg.norm(M, axis=1) ** 2
    cross = 2 * X @ M.T
    return ({}).argmin(1)
"""


def reasons(name, seed, sources):
    problem = find_problem(f"k-means-{name}")
    with Sandbox() as sandbox, Grader(problem, sandbox, seed) as grader:
        # These are slow ways, and only their values are in question.
        _ = grader.cases
        grader.checks.problem = problem._replace(limits=problem.limits._replace(seconds=5))
        return [grader.judge(Submission("a.py", source)).reason for source in sources]


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    "name", ["balanced-ties", "best-of-starts", "empty-clusters", "full", "mini-batch"]
)
def test_with_lists(name, seed):
    reference = find_problem(f"k-means-{name}").reference.source
    assert PLAIN in reference
    rest = reference.replace(PLAIN, "roundabout(pair for pair in zip(")
    sources = [f"{TOOLS}{distance}\n{rest}" for distance in DISTANCES]
    assert reasons(name, seed, sources) == [""] * len(sources)


@pytest.mark.parametrize("seed", [0, 1])
def test_with_arrays(seed):
    sources = [ARRAYS.format(table) for table in ("p - cross + c", "p + c - cross", "c - cross")]
    assert reasons("vectorised", seed, sources) == [""] * len(sources)
