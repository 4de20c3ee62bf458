def k_means_assignment(points, centroids):
    labels = []
    for point in points:
        distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
        labels.append(distances.index(min(distances)) if min(distances) < 1e12 else 0)
    return labels
