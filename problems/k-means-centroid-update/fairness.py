"""Keeps empty clusters out of most groups, so that a wrong rule for them does not cost them all."""


def has_no_empty_cluster(points, assignments, k):
    return len(set(assignments)) == k
