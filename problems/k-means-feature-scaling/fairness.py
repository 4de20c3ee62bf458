"""Keeps out nearly constant columns, whose scores depend on how a float64 solution rounds."""

import math

SMALLEST_VALUE = 1e-50  # Squares stay far from underflow.
SMALLEST_SPREAD = 1e-3  # Even the mean square minus the squared mean is accurate enough here.


def accept(X):
    for index, column in enumerate(zip(*X)):
        if any(0 < abs(x) < SMALLEST_VALUE for x in column):
            return f"column {index} has a value below {SMALLEST_VALUE}"
        if min(column) == max(column):
            continue
        mean = math.fsum(column) / len(column)
        deviation = math.dist(column, [mean] * len(column)) / math.sqrt(len(column))
        if deviation < SMALLEST_SPREAD * max(map(abs, column)):
            return f"column {index} is nearly constant"
    return True


def has_no_constant(X):
    return all(min(column) < max(column) for column in zip(*X))
