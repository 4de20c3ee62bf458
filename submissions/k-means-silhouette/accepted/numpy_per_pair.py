"""Slow: a numpy call for each pair."""

import numpy as np


def distance(p, q):
    return np.linalg.norm(np.array(p) - np.array(q))


def silhouette_score(X, labels):
    n, total = len(X), 0
    for i in range(n):
        if labels.count(labels[i]) == 1:
            continue
        same = [distance(X[i], X[j]) for j in range(n) if labels[j] == labels[i] and j != i]
        a = np.mean(same)
        b = float("inf")
        for c in set(labels) - {labels[i]}:
            others = [distance(X[i], X[j]) for j in range(n) if labels[j] == c]
            b = min(b, np.mean(others))
        if max(a, b) > 0:
            total += (b - a) / max(a, b)
    return total / n
