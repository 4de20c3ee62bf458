def total_distance(point, centroids):
    return sum(sum((a - b) ** 2 for a, b in zip(point, row)) ** 0.5 for row in centroids)


def k_means_reseed_empty(points, centroids, assignments):
    moved = [list(row) for row in centroids]
    for cluster in range(len(centroids)):
        if cluster not in assignments:
            gaps = [total_distance(point, moved) for point in points]
            moved[cluster] = list(points[gaps.index(max(gaps))])
    return moved
