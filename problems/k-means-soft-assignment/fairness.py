"""Keeps out every case where rounding could push a probability outside the tolerance."""

import importlib
import math

assignment = importlib.import_module("k-means-assignment.fairness")

NEGLIGIBLE = 30  # A hundred weights of exp(-30) are still far below the absolute tolerance.
EXPONENT_ERROR = 1e-7  # A tenth of the relative tolerance.


def accept(points, centroids, sigma):
    # Four times the worst error of |x|² + |m|² - 2x·m, the least accurate method.
    error_rate = (len(points[0]) + 4) * 2**-50
    centroid_norm = max(math.hypot(*row) for row in centroids) ** 2
    spread = 2 * sigma**2
    for index, point in enumerate(points):
        error = error_rate * (math.hypot(*point) ** 2 + centroid_norm)
        squares = sorted(math.dist(point, row) ** 2 for row in centroids)
        has_rival = len(squares) > 1 and squares[1] - squares[0] - 2 * error < NEGLIGIBLE * spread
        if has_rival and error > EXPONENT_ERROR * spread:
            return f"rounding could change the probabilities of point {index}"
        if squares[0] <= error and assignment.accept([point], centroids) is not True:
            return f"rounding could make a squared distance of point {index} negative"
    return True
