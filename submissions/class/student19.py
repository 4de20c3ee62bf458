def kmeans_assignment(points, centroids):
    assignments = []
    for x in points:
        least, choice = float("inf"), 0
        for j, mu in enumerate(centroids):
            distance = sum((a - b) ** 2 for a, b in zip(x, mu))
            if distance < least:
                least, choice = distance, j
        assignments.append(choice)
    return assignments
