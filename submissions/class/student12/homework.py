from geometry import squared_distance


def k_means_assignment(points, centroids):
    labels = []
    for p in points:
        best, choice = float("inf"), 0
        for j, c in enumerate(centroids):
            distance = squared_distance(p, c)
            if distance < best:
                best, choice = distance, j
        labels.append(choice)
    return labels
