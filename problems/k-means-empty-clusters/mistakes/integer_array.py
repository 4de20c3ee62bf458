def squared_gap(point, centroids):
    return min(sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids)


def k_means_reseed_empty(points, centroids, assignments):
    moved = [list(row) for row in centroids]
    kind = int if all(isinstance(x, int) for row in centroids for x in row) else float
    for cluster in range(len(centroids)):
        if cluster not in assignments:
            gaps = [squared_gap(point, moved) for point in points]
            moved[cluster] = [kind(x) for x in points[gaps.index(max(gaps))]]
    return moved
