import math


def manhattan(point, centroid):
    return sum(abs(a - b) for a, b in zip(point, centroid))


def cosine(point, centroid):
    lengths = math.hypot(*point) * math.hypot(*centroid)
    return 1 - sum(a * b for a, b in zip(point, centroid)) / (lengths + 1e-12)


def assign_by_metric(points, centroids, metric):
    distance = manhattan if metric == "manhattan" else cosine
    labels = []
    for point in points:
        distances = [distance(point, centroid) for centroid in centroids]
        labels.append(distances.index(min(distances)))
    return labels
