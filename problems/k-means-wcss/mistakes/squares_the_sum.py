def k_means_wcss(points, centroids, assignments):
    return float(sum((sum(x) - sum(centroids[j])) ** 2 for x, j in zip(points, assignments)))
