def k_means_mini_batch_step(batch, centroids, counts):
    clusters = [[] for _ in centroids]
    for point in batch:
        distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
        clusters[distances.index(min(distances))].append(point)

    new_centroids, new_counts = [], []
    for centroid, count, members in zip(centroids, counts, clusters):
        total = count + len(members)
        if members:
            centroid = [(count * x + sum(new)) / total for x, new in zip(centroid, zip(*members))]
        new_centroids.append([float(x) for x in centroid])
        new_counts.append(total)
    return new_centroids, new_counts
