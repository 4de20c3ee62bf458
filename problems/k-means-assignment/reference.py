def k_means_assignment(points, centroids):
    labels = []
    for point in points:
        nearest, smallest = None, float("inf")
        for index, centroid in enumerate(centroids):
            distance = sum((a - b) ** 2 for a, b in zip(point, centroid))
            if distance < smallest:
                nearest, smallest = index, distance
        labels.append(nearest)
    return labels
