def k_means_wcss(points, centroids, assignments):
    total = 0.0
    for point, label in zip(points, assignments):
        total += sum((a - b) ** 2 for a, b in zip(point, centroids[label]))
    return total
