"""stdev in place of pstdev."""

import statistics


def standardise(X):
    stats = [(statistics.mean(c), statistics.stdev(c) if len(c) > 1 else 0) for c in zip(*X)]
    return [[(x - m) / s if s else 0 for x, (m, s) in zip(row, stats)] for row in X]
