"""Keeps out every case with a run that is too long, or that rounding could send another way."""

import importlib
import math
from itertools import islice

assignment = importlib.import_module("k-means-assignment.fairness")
reference = importlib.import_module("k-means-best-of-starts.reference")

MOST_STEPS = 20
MOST_DISTANCES = 12_000
# Squared distances this far apart keep their order, however a mean or a distance is computed.
# Within the bounds, either is off by under 1e-5.
CLEAR_GAP = 1e-4


def accept(points, starts):
    distances = 0
    for index, start in enumerate(starts):
        steps = safe_run(points, start)
        if not steps:
            return f"the run from start {index} is too long, or rounding could change it"
        distances += len(steps) * len(points) * len(start)
    return distances <= MOST_DISTANCES or f"the runs measure over {MOST_DISTANCES} distances"


def safe_run(points, start):
    """The steps of the run, or None if it is not fit for a case."""
    if assignment.accept_for_any_formula(points, start) is not True:
        return None
    steps = list(islice(reference.run(points, start), MOST_STEPS + 1))
    # Means are rounded, so after the first step no tie is safe.
    clear = all(_is_clear(point, centroids) for _, centroids in steps[1:] for point in points)
    return steps if clear and len(steps) <= MOST_STEPS else None


def _is_clear(point, centroids):
    best, *others = sorted(math.dist(point, centroid) ** 2 for centroid in centroids)
    # Near 0 the expansion can go negative and have no square root, unless it is exact.
    has_a_root = best > CLEAR_GAP or (best == 0 and all(x % 1 == 0 for x in point))
    return has_a_root and all(other > best + CLEAR_GAP for other in others)
