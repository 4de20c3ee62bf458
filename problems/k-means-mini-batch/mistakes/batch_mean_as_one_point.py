def k_means_mini_batch_step(batch, centroids, counts):
    labels = [nearest(point, centroids) for point in batch]
    centroids, counts = list(centroids), list(counts)
    for j in set(labels):
        members = [point for point, label in zip(batch, labels) if label == j]
        mean = [sum(column) / len(members) for column in zip(*members)]
        counts[j] += len(members)
        centroids[j] = [m + (x - m) / counts[j] for x, m in zip(mean, centroids[j])]
    return centroids, counts


def nearest(point, centroids):
    distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
    return distances.index(min(distances))
