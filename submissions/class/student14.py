def k_means_assignment(points, centroids):
    def gap(p, c):
        return abs(p[0] - c[0]) + sum(abs(a - b) for a, b in zip(p[1:], c[1:]))

    indexes = range(len(centroids))
    return [min(indexes, key=lambda j: gap(p, centroids[j])) for p in points]
