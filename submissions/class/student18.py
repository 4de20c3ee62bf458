def k_means_assignment(points, centroids):
    result = []
    for point in points:
        smallest, choice = float("inf"), 0
        for j, centroid in enumerate(centroids[:-1]):
            distance = sum((a - b) ** 2 for a, b in zip(point, centroid))
            if distance < smallest:
                smallest, choice = distance, j
        result.append(choice)
    return result
