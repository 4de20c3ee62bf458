"""Keeps out every case whose answer depends on how a float64 solution rounds."""

import math
from functools import reduce

SMALLEST_COORDINATE = 1e-100  # Squares of much smaller ones underflow.
EXACT_UNITS = 2**47  # Up to here squared norms add exactly, and square roots stay distinct.
SPLIT = "a roundabout formula, such as the square of a norm, could split a tie"


def accept(points, centroids):
    coordinates = {abs(x) for row in points + centroids for x in row} - {0}
    if min(coordinates, default=1) < SMALLEST_COORDINATE:
        return f"a coordinate is below {SMALLEST_COORDINATE}, where its square may underflow"
    unit = min(map(_lowest_bit, coordinates), default=1)
    point_norms, centroid_norms = _squared_norms(points), _squared_norms(centroids)
    exact = max(point_norms) + max(centroid_norms) <= EXACT_UNITS * unit**2
    # Four times the worst error of |x|² + |m|² - 2x·m, the least accurate method.
    error_rate = (len(points[0]) + 4) * 2**-50
    for index, (point, norm) in enumerate(zip(points, point_norms)):
        distances = [math.dist(point, centroid) for centroid in centroids]
        if exact:
            fair = _ties_survive_math_dist(point, centroids, distances)
        else:
            errors = [error_rate * (norm + other) for other in centroid_norms]
            fair = _wins_clearly(distances, errors)
        if not fair:
            return f"rounding could change which centroid is nearest to point {index}"
    return True


def accept_for_any_formula(points, centroids):
    verdict = accept(points, centroids)
    return verdict if verdict is not True else survives_any_formula(points, centroids) or SPLIT


def survives_any_formula(points, centroids):
    """Roundabout formulas can split even an exact tie. They must not split it the wrong way."""
    for point in points:
        first, *others = scores_of_nearest(point, centroids)
        if any(ours > theirs for other in others for ours, theirs in zip(first, other)):
            return False
    return True


def scores_of_nearest(point, centroids):
    """For each centroid that ties for the nearest, what each formula makes of it."""
    distances = [math.dist(point, row) for row in centroids]
    limit = min(distances) * (1 + 1e-12)
    close = [row for row, distance in zip(centroids, distances) if distance <= limit]
    exact = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in close]
    smallest = min(exact)
    return [scores(point, row) for row, distance in zip(close, exact) if distance == smallest]


def scores(point, centroid):
    """The last leaves out the point's own norm. The others are distances, on some scale."""
    gaps = [a - b for a, b in zip(point, centroid)]
    p, c = (math.sqrt(sum(x * x for x in row)) ** 2 for row in (point, centroid))
    cross = 2 * sum(a * b for a, b in zip(point, centroid))
    by_hypot = reduce(math.hypot, gaps, 0), reduce(lambda a, b: abs(complex(a, b)), gaps, 0)
    return p - cross + c, p + c - cross, *by_hypot, sum(x * x / len(gaps) for x in gaps), c - cross


def has_no_tie(points, centroids):
    tables = ([math.dist(point, centroid) for centroid in centroids] for point in points)
    return all(distances.count(min(distances)) == 1 for distances in tables)


def _lowest_bit(number):
    numerator, denominator = number.as_integer_ratio()
    return (numerator & -numerator) / denominator


def _squared_norms(rows):
    return [math.hypot(*row) ** 2 for row in rows]


def _ties_survive_math_dist(point, centroids, distances):
    """math.dist rescales before it adds, so it could split an exact tie."""
    smallest = min(distances)
    return all(
        distance == math.sqrt(sum((a - b) ** 2 for a, b in zip(point, centroid)))
        for centroid, distance in zip(centroids, distances)
        if distance <= smallest * (1 + 1e-12)
    )


def _wins_clearly(distances, errors):
    winner = distances.index(min(distances))
    best, error = distances[winner] ** 2, errors[winner]
    # Below its error, the expansion can go negative and have no square root.
    return best >= error and all(
        distance**2 - other_error > best + error
        for index, (distance, other_error) in enumerate(zip(distances, errors))
        if index != winner
    )
