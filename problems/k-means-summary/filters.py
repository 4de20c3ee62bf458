"""Lets a wrong rule for empty clusters cost that group alone."""


def has_no_empty_cluster(points, labels, k):
    return len(set(labels)) == k


def has_an_empty_cluster(points, labels, k):
    return len(set(labels)) < k
