from array import array


def k_means_assignment(points, centroids):
    rows = [array("f", row) for row in centroids]
    tables = [
        array("f", [sum((a - b) ** 2 for a, b in zip(array("f", x), row)) for row in rows])
        for x in points
    ]
    return [distances.index(min(distances)) for distances in tables]
