"""Fits a power law to measurements."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import linear_regression

from judge.model.result import Curve

FITTED_POINTS = 4  # The largest ones. Below them, fixed costs hide the growth.
_MIN_POINTS = 3
_MAX_BEND = 0.6


def fit(points: Sequence[tuple[int, float]]) -> Curve:
    last = [point for point in points if point[1] > 0][-FITTED_POINTS:]
    if len(last) < _MIN_POINTS:
        return Curve(tuple(points), None, True)
    steps = [exponent(pair) for pair in pairwise(last)]
    return Curve(tuple(points), exponent(last), max(steps) - min(steps) > _MAX_BEND)


def exponent(points: Sequence[tuple[int, float]]) -> float:
    sizes, amounts = ([math.log(point[axis]) for point in points] for axis in (0, 1))
    return linear_regression(sizes, amounts).slope
