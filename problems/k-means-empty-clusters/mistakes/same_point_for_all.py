def squared_gap(point, centroids):
    return min(sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids)


def k_means_reseed_empty(points, centroids, assignments):
    moved = [list(row) for row in centroids]
    for cluster in range(len(centroids)):
        if cluster not in assignments:
            gaps = [squared_gap(point, centroids) for point in points]
            moved[cluster] = list(points[gaps.index(max(gaps))])
    return moved
