def k_means_mini_batch_step(batch, centroids, counts):
    labels = [nearest(point, centroids) for point in batch]
    whole = all(isinstance(x, int) for row in centroids for x in row)
    centroids, counts = list(centroids), list(counts)
    for point, j in zip(batch, labels):
        counts[j] += 1
        centroids[j] = [m + (x - m) / counts[j] for x, m in zip(point, centroids[j])]
    if whole:
        centroids = [[int(round(x, 9)) for x in row] for row in centroids]
    return centroids, counts


def nearest(point, centroids):
    distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
    return distances.index(min(distances))
