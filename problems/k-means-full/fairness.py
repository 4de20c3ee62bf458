"""Keeps out every run that is too long, or where rounding could change an assignment."""

import importlib
import math

assignment = importlib.import_module("k-means-assignment.fairness")
reference = importlib.import_module("k-means-full.reference")

MOST_DISTANCES = 9000
# A share of the greatest squared norm. A squared distance is off by under 3e-13 of it, counting the
# rounding in a mean of 500 points and in |x|² + |m|² - 2x·m.
MARGIN = 1e-12
NEAR_ZERO = 0.02  # The share of that margin which covers the expansion alone, twice over.
GRID = 1024  # Within the bounds, multiples of 1 / GRID add, subtract and halve exactly.


def accept(points, centroids, max_iterations):
    """A close call is fair only among centroids that have the same bits in every solution."""
    radius = max(math.hypot(*row) for row in points + centroids)
    margin = max(MARGIN * radius**2, assignment.SMALLEST_COORDINATE**2)
    exact = [True] * len(centroids)
    for step, (current, labels) in enumerate(_steps(points, centroids, max_iterations), 1):
        if step * len(points) * len(centroids) > MOST_DISTANCES:
            return f"the run needs more than {MOST_DISTANCES} distances"
        for index, point in enumerate(points):
            rivals = _close_calls(point, current, margin)
            rows = [current[j] for j in rivals]
            if rivals and not (
                all(exact[j] for j in rivals)
                and assignment.accept_for_any_formula([point], rows) is True
            ):
                return f"rounding could change the centroid of point {index} in iteration {step}"
        for j in set(labels):
            members = [point for point, label in zip(points, labels) if label == j]
            exact[j] = exact[j] and _has_exact_mean(members, current[j])
    return True


def has_no_tie(points, centroids, max_iterations):
    steps = _steps(points, centroids, max_iterations)
    return all(assignment.has_no_tie(points, current) for current, _ in steps)


def has_a_tie(*arguments):
    return not has_no_tie(*arguments)


def has_no_tie_or_empty_cluster(points, centroids, max_iterations):
    return all(
        len(set(labels)) == len(current) and assignment.has_no_tie(points, current)
        for current, labels in _steps(points, centroids, max_iterations)
    )


def _steps(points, centroids, max_iterations):
    """The centroids and labels of every assignment that the reference makes, the final one too."""
    settled = False
    for _ in range(max_iterations + 1):
        labels = reference.assign(points, centroids)
        yield centroids, labels
        if settled:
            return
        moved = reference.update(points, labels, centroids)
        settled, centroids = moved == centroids, moved


def _close_calls(point, centroids, margin):
    """The centroids that could be nearest, or none if one wins clearly.

    A distance near 0 is a close call too: the expansion could go negative and have no square root.
    """
    distances = [math.dist(point, centroid) ** 2 for centroid in centroids]
    smallest = min(distances)
    rivals = [j for j, distance in enumerate(distances) if distance <= smallest + margin]
    return rivals if len(rivals) > 1 or smallest <= NEAR_ZERO * margin else []


def _has_exact_mean(members, old):
    """A running mean divides by 3 at the third point, and may start from the old centroid."""
    return len(members) <= 2 and all(x * GRID % 1 == 0 for row in [*members, old] for x in row)
