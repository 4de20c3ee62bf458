def squared_gap(point, centroids):
    return min(sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids)


def k_means_reseed_empty(points, centroids, assignments):
    moved = [list(row) for row in centroids]
    ranked = sorted(points, key=lambda point: -squared_gap(point, centroids)) * len(centroids)
    for cluster in range(len(centroids)):
        if cluster not in assignments:
            moved[cluster] = list(ranked.pop(0))
    return moved
