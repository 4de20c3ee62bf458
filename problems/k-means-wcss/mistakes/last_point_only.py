import math


def k_means_wcss(points, centroids, assignments):
    return math.dist(points[-1], centroids[assignments[-1]]) ** 2
