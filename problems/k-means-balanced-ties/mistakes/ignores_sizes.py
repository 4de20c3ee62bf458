def k_means_balanced_assignment(points, centroids):
    labels = []
    for point in points:
        distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
        labels.append(distances.index(min(distances)))
    return labels
