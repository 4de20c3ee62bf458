"""<= gives a tie to the largest index."""


def assign_by_metric(points, centroids, metric):
    labels = []
    for p in points:
        best, nearest = float("inf"), 0
        for j, c in enumerate(centroids):
            if metric == "manhattan":
                d = sum(abs(a - b) for a, b in zip(p, c))
            else:
                dot = sum(a * b for a, b in zip(p, c))
                size = (sum(a * a for a in p) * sum(b * b for b in c)) ** 0.5
                d = 1 - dot / size if size else 1
            if d <= best:
                best, nearest = d, j
        labels.append(nearest)
    return labels
