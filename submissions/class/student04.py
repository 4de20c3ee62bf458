import math


def k_means_assignment(points, centroids):
    assignments = []
    for x in points:
        least, choice = float("inf"), 0
        for j, mu in enumerate(centroids):
            distance = math.dist(x, mu)
            if distance < least:
                least, choice = distance, j
        assignments.append(choice)
    return assignments
