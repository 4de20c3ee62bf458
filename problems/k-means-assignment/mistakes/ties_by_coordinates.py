def k_means_assignment(points, centroids):
    labels = []
    for point in points:
        distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
        labels.append(centroids.index(min(zip(distances, centroids))[1]))
    return labels
