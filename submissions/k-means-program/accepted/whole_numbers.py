"""Exact: a centroid is a sum of scaled points and a count, and a half is rounded up."""

import math
import sys
from fractions import Fraction


def nearest(point, clusters):
    scores = [
        Fraction(sum((x * count - t) ** 2 for x, t in zip(point, totals)), count * count)
        for totals, count in clusters
    ]
    return scores.index(min(scores))


def two_decimals(value):
    hundredths = math.floor(abs(value) * 100 + Fraction(1, 2))
    return f"{'-' * (value < 0)}{hundredths // 100}.{hundredths % 100:02}"


def main():
    (k,), *rows = filter(None, map(bytes.split, sys.stdin.buffer))
    k, rows = int(k), [[Fraction(word.decode()) for word in row] for row in rows]
    if len(rows) < k:
        sys.stdout.write("too few points\n")
        return 1
    scale = math.lcm(*(x.denominator for row in rows for x in row))
    points = [[int(x * scale) for x in row] for row in rows]
    clusters, labels = [(point, 1) for point in points[:k]], None
    while labels != (labels := [nearest(point, clusters) for point in points]):
        for j in set(labels):
            members = [point for point, label in zip(points, labels) if label == j]
            clusters[j] = list(map(sum, zip(*members))), len(members)
    for j, (totals, count) in enumerate(clusters):
        place = " ".join(two_decimals(Fraction(t, count * scale)) for t in totals)
        sys.stdout.write(f"cluster {j}: size {labels.count(j)}, centroid {place}\n")
    sys.stdout.write(f"labels: {' '.join(map(str, labels))}")
    return 0


sys.exit(main())
