"""Keeps out every case whose answer depends on how a float64 solution rounds."""

import math
import operator

SMALLEST_COORDINATE = 1e-50  # A product of two squared lengths does not underflow.
GRID = 2**10  # Within the bounds, multiples of 1 / GRID add exactly.
MARGIN = 1e-12  # Over ten times the worst error of either metric in 64 dimensions.


def accept(points, centroids, metric):
    if any(0 < abs(x) < SMALLEST_COORDINATE for row in points + centroids for x in row):
        return f"a coordinate is below {SMALLEST_COORDINATE}, where products may underflow"
    is_exact = _is_on_grid if metric == "manhattan" else _has_exact_direction
    for index, rows in enumerate(_close_calls(points, centroids, metric)):
        if len(rows) == 1 or (metric == "cosine" and not any(points[index])):
            continue
        if not all(map(is_exact, [points[index], *rows])):
            return f"rounding could change which centroid is nearest to point {index}"
    return True


def has_no_tie(points, centroids, metric):
    return all(len(rows) == 1 for rows in _close_calls(points, centroids, metric))


def _close_calls(points, centroids, metric):
    """For each point, the centroids that rounding could make the nearest."""
    directions = [_direction(row) for row in centroids]
    for point in points:
        if metric == "manhattan":
            distances = [sum(map(abs, map(operator.sub, point, row))) for row in centroids]
            limit = min(distances) * (1 + MARGIN)
        else:
            unit = _direction(point)
            distances = [1 - sum(map(operator.mul, unit, row)) for row in directions]
            limit = min(distances) + MARGIN
        yield [row for row, distance in zip(centroids, distances) if distance <= limit]


def _direction(row):
    length = math.hypot(*row) or 1
    return [x / length for x in row]


def _is_on_grid(row):
    return all(x * GRID % 1 == 0 for x in row)


def _has_exact_direction(row):
    """Dividing by a power of two does not round. Dividing by another length may."""
    mantissa, _ = math.frexp(math.hypot(*row))
    return mantissa in (0, 0.5) and _is_on_grid(_direction(row))
