"""Accepts any clustering whose J is within the margin of the reference's."""

from fractions import Fraction
from statistics import pvariance

MARGIN = Fraction(1, 100)


def check(arguments, expected, got):
    points, starts = arguments
    k = len(starts[0])
    if len(got) != len(points):
        return f"Each point needs one label: expected {len(points)}, and got {len(got)}."
    if len(set(got)) > k:
        return f"The labels name {len(set(got))} clusters, but k is {k}."
    cost, best = exact_cost(points, got), exact_cost(points, expected)
    if cost > best * (1 + MARGIN):
        return (
            f"This clustering has J = {float(cost):.6g}, which is more than {float(MARGIN):.0%} "
            f"above the best known J = {float(best):.6g}."
        )
    return True


def exact_cost(points, labels):
    """J in exact arithmetic, so that equal points cost exactly 0."""
    clusters = {}
    for point, label in zip(points, labels):
        clusters.setdefault(label, []).append(map(Fraction, point))
    return sum(len(rows) * pvariance(column) for rows in clusters.values() for column in zip(*rows))
