import math


def k_means_wcss(points, centroids, assignments):
    return sum(math.dist(x, centroids[j]) ** 2 for x, j in zip(points, assignments)) / len(points)
