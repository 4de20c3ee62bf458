def k_means_assignment(points, centroids):
    labels = []
    for p in points:
        best, choice = 999999, 0
        for j, c in enumerate(centroids):
            distance = sum((a - b) ** 2 for a, b in zip(p, c))
            if distance < best:
                best, choice = distance, j
        labels.append(choice)
    return labels
