def k_means_mini_batch_step(batch, centroids, counts):
    labels = [nearest(point, centroids) for point in batch]
    centroids, counts = list(centroids), list(counts)
    for point, j in zip(batch, labels):
        counts[j] += 1
        centroids[j] = [m + (x - m) / counts[j] for x, m in zip(point, centroids[j])]
    return [row if count else [0.0] * len(row) for row, count in zip(centroids, counts)], counts


def nearest(point, centroids):
    distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
    return distances.index(min(distances))
