"""Only the assignment is a discrete choice. The tolerance covers the update."""

import importlib

assignment = importlib.import_module("k-means-assignment.fairness")


def accept(batch, centroids, counts):
    return assignment.accept_for_any_formula(batch, centroids)


def has_no_tie(batch, centroids, counts):
    return assignment.has_no_tie(batch, centroids)
