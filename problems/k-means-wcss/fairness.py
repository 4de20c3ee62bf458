"""Keeps out every case where a float64 solution could round its way past the tolerance."""

import math

TOLERANCE = 1e-9
GRID = 8  # Multiples of 1 / GRID have squares that add exactly, up to EXACT_TOTAL.
EXACT_TOTAL = 2**51 / GRID**2


def accept(points, centroids, assignments):
    """Allows for |x|² + |m|² - 2x·m, the least accurate method, in any order of summation."""
    pairs = [(point, centroids[label]) for point, label in zip(points, assignments)]
    norms = [math.hypot(*point, *centroid) ** 2 for point, centroid in pairs]
    on_grid = all(x * GRID % 1 == 0 for pair in pairs for row in pair for x in row)
    if on_grid and sum(norms) <= EXACT_TOTAL:
        return True
    n, d = len(points), len(points[0])
    squares = [math.dist(*pair) ** 2 for pair in pairs]
    if any(square < (d + 4) * 2**-51 * norm for square, norm in zip(squares, norms)):
        return "rounding could make a squared distance negative, so that it has no square root"
    if (n * d + 4) * 2**-51 * sum(norms) > TOLERANCE * max(sum(squares), 1):
        return "the total is so small beside the coordinates that rounding could spoil it"
    return True
