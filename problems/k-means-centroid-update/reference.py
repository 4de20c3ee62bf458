def k_means_centroid_update(points, assignments, k):
    clusters = [[] for _ in range(k)]
    for point, label in zip(points, assignments):
        clusters[label].append(point)
    centroids = []
    for members in clusters:
        if members:
            centroids.append([sum(column) / len(members) for column in zip(*members)])
        else:
            centroids.append([0.0] * len(points[0]))
    return centroids
