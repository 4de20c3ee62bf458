"""Keeps out every case where rounding could change which point has the largest gap."""

import importlib
import math

assignment = importlib.import_module("k-means-assignment.fairness")


def accept(points, centroids, assignments):
    for moved, farthest in _moves(points, centroids, assignments):
        verdict = assignment.accept(points, moved)
        if verdict is not True:
            return verdict
        # Listing each centroid twice ties every point, and a tie passes only if it is exact.
        if len(farthest) > 1 and assignment.accept(farthest, moved * 2) is not True:
            return "rounding could change which point has the largest gap"
        if len(farthest) > 1 and not _first_stays_farthest(farthest, moved):
            return assignment.SPLIT
    return True


def has_no_tie(points, centroids, assignments):
    return all(len(farthest) == 1 for _, farthest in _moves(points, centroids, assignments))


def _first_stays_farthest(tied, centroids):
    gaps = [
        list(map(min, zip(*(assignment.scores(point, row)[:-1] for row in centroids))))
        for point in tied
    ]
    exact = [min(math.dist(point, row) for row in centroids) for point in tied]
    first = gaps[exact.index(max(exact))]
    return all(ours >= theirs for other in gaps for ours, theirs in zip(first, other))


def _moves(points, centroids, assignments):
    """Before each move: the centroids, and the points that rounding could make the farthest."""
    moved = list(centroids)
    norm = max(math.hypot(*row) for row in points + centroids) ** 2
    # Four times the worst error in comparing two values of |x|² + |m|² - 2x·m.
    margin = (len(points[0]) + 4) * 2**-48 * norm
    for cluster in sorted(set(range(len(centroids))) - set(assignments)):
        gaps = [min(math.dist(point, row) for row in moved) ** 2 for point in points]
        largest = max(gaps)
        yield moved, [point for point, gap in zip(points, gaps) if gap >= largest - margin]
        moved[cluster] = points[gaps.index(largest)]
