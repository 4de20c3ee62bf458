def k_means_assignment(points, centroids):
    def gap(p, c):
        return sum((a - b) ** 2 for a, b in zip(p, c))

    indexes = range(len(centroids))
    return [min(indexes, key=lambda j: gap(p, centroids[j])) for p in points]
