"""Runs one start, from the middle of the list."""

import math


def lloyd(points, start):
    C, labels = list(start), None
    for _ in range(100):
        new = [min(range(len(C)), key=lambda j: math.dist(p, C[j])) for p in points]
        if new == labels:
            break
        labels = new
        for j in range(len(C)):
            mine = [p for p, c in zip(points, labels) if c == j]
            if mine:
                C[j] = [math.fsum(xs) / len(mine) for xs in zip(*mine)]
    return sum(math.dist(p, C[c]) ** 2 for p, c in zip(points, labels)), labels


def k_means_best_of(points, starts):
    return lloyd(points, starts[len(starts) // 2])[1]
