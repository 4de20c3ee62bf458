"""The assignment problem's cases, with counts."""

import importlib

assignment = importlib.import_module("k-means-assignment.generators")


def ties(rng, n, k, d):
    return *assignment.ties(rng, n, k, d), [rng.randint(1, 9) for _ in range(k)]


def clusters(rng, n, k, d):
    return *assignment.clusters(rng, n, k, d), [rng.randint(1, 50) for _ in range(k)]
