"""The sizes are whole numbers, so a case is fair when each set of nearest centroids is."""

import importlib

assignment = importlib.import_module("k-means-assignment.fairness")
has_no_tie = assignment.has_no_tie


def accept(points, centroids):
    verdict = assignment.accept(points, centroids)
    if verdict is not True:
        return verdict
    return all(keeps_its_ties(point, centroids) for point in points) or assignment.SPLIT


def keeps_its_ties(point, centroids):
    return len(set(assignment.scores_of_nearest(point, centroids))) == 1
