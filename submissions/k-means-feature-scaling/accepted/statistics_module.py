"""The statistics module is exact, so its deviation of a constant is 0."""

import statistics


def standardise(X):
    stats = [(statistics.mean(c), statistics.pstdev(c)) for c in zip(*X)]
    return [[(x - m) / s if s else 0 for x, (m, s) in zip(row, stats)] for row in X]
