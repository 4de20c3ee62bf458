def k_means_assignment(points, centroids):
    labels = []
    for point in points:
        distances = [round(sum((a - b) ** 2 for a, b in zip(point, row)), 9) for row in centroids]
        labels.append(distances.index(min(distances)))
    return labels
