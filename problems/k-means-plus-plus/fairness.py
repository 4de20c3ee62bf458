"""Keeps out every case in which rounding could move a draw to another point."""

import importlib
import math
from itertools import accumulate

assignment = importlib.import_module("k-means-assignment.fairness")
reference = importlib.import_module("k-means-plus-plus.reference")


def accept(points, draws):
    if max(draws) >= 1:
        return "a draw must be below 1"
    coordinates = [x for point in points for x in point]
    if any(0 < abs(x) < assignment.SMALLEST_COORDINATE for x in coordinates):
        return "the square of a coordinate may underflow"
    n, d = len(points), len(points[0])
    # Four times the worst error of |x|² + |m|² - 2x·m, which is exact on whole numbers.
    error = (d + 4) * 2**-49 * max(math.hypot(*point) for point in points) ** 2
    if all(x % 1 == 0 for x in coordinates):
        error = 0
    distances = [math.inf] * n
    for step, (draw, index) in enumerate(zip(draws, reference.k_means_plus_plus(points, draws))):
        if step and any(distances):
            fair = _lands_safely(draw, index, distances, error)
        else:
            zeros_are_exact = step == 0 or error == 0
            fair = zeros_are_exact and _lands_safely(draw, index, [1] * n, 0)
        if not fair:
            return f"rounding could change which point draw {step} picks"
        distances = [min(old, math.dist(x, points[index])) for old, x in zip(distances, points)]
    return True


def has_no_edge(points, draws):
    """No draw lands on a running total, and the weights are never all 0."""
    earlier = [draw - 1e-9 for draw in draws]
    return (
        min(earlier) >= 0
        and len(set(map(tuple, points))) >= len(draws)
        and reference.k_means_plus_plus(points, earlier)
        == reference.k_means_plus_plus(points, draws)
    )


def _lands_safely(draw, index, distances, error):
    totals = list(accumulate((distance**2 for distance in distances), initial=0))
    total = totals[-1]
    # Whole distances survive a square root, and a power of two divides them exactly.
    whole = error == 0 and all(distance % 1 == 0 for distance in distances)
    if whole and total < 2**53 and math.frexp(total)[0] == 0.5:
        return True
    margin = len(distances) * (2 * error + total * 2**-48)
    low, target, high = totals[index], draw * total, totals[index + 1]
    nothing_before = index == 0 or low == error == 0
    return (nothing_before or low + margin < target) and target < high - margin
