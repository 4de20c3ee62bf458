def k_means_assignment(points, centroids):
    labels = []
    for point in points:
        distances = [sum((a - b) ** 2 for a, b in zip(point[:2], row)) for row in centroids]
        labels.append(distances.index(min(distances)))
    return labels
