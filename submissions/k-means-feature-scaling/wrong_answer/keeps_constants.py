"""Leaves a constant column alone."""

import statistics


def standardise(X):
    stats = [(statistics.mean(c), statistics.pstdev(c)) for c in zip(*X)]
    return [[(x - m) / s if s else x for x, (m, s) in zip(row, stats)] for row in X]
