"""Keeps out every input where rounding could change a label or a printed digit."""

import importlib

full = importlib.import_module("k-means-full.fairness")
reference = importlib.import_module("k-means-program.reference")

NO_CAP = 10**6
MARGIN = 1e-6  # In hundredths. A mean within the bounds is off by far less.


def accept(text):
    try:
        k, points = reference.parse(text)
    except ValueError:
        return "the input is not k, followed by lines of numbers"
    if not 1 <= k <= 6 or len(points) > 150 or len({len(row) for row in points}) > 1:
        return "k or the number of points is out of bounds, or the points differ in length"
    if not all(len(row) <= 4 and all(abs(x) <= 100 for x in row) for row in points):
        return "a point is out of bounds"
    if len(points) < k:
        return True
    if (verdict := full.accept(points, points[:k], NO_CAP)) is not True:
        return verdict
    for centroid in reference.k_means(points, k)[0]:
        for x, column in zip(centroid, zip(*points)):
            if abs(x * 100 % 1 - 0.5) < MARGIN:
                return "a coordinate of a centroid is halfway between two hundredths"
            if -0.5 < x * 100 < MARGIN and min(column) < 0:
                return "a coordinate of a centroid could print as -0.00"
    return True


def is_plain(text):
    k, points = reference.parse(text)
    return full.has_no_tie_or_empty_cluster(points, points[:k], NO_CAP)
