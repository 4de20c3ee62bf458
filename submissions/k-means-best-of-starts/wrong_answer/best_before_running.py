"""Runs only the start that looks best."""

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
    costs = [sum(min(math.dist(p, c) for c in start) ** 2 for p in points) for start in starts]
    return lloyd(points, starts[costs.index(min(costs))])[1]
