import math


def k_means_wcss(points, centroids, assignments):
    return math.hypot(*(math.dist(x, centroids[j]) for x, j in zip(points, assignments)))
