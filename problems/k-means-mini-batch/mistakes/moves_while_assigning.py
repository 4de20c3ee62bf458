def k_means_mini_batch_step(batch, centroids, counts):
    centroids, counts = list(centroids), list(counts)
    for point in batch:
        j = nearest(point, centroids)
        counts[j] += 1
        centroids[j] = [m + (x - m) / counts[j] for x, m in zip(point, centroids[j])]
    return centroids, counts


def nearest(point, centroids):
    distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
    return distances.index(min(distances))
