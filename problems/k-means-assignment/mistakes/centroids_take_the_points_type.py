def k_means_assignment(points, centroids):
    if all(type(x) is int for point in points for x in point):
        centroids = [[int(x) for x in row] for row in centroids]
    tables = [[sum((a - b) ** 2 for a, b in zip(x, row)) for row in centroids] for x in points]
    return [distances.index(min(distances)) for distances in tables]
