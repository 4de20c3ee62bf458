"""One total, which stays an int when the coordinates are ints."""


def k_means_wcss(points, centroids, assignments):
    total = 0
    for i in range(len(points)):
        for t in range(len(points[i])):
            total += (points[i][t] - centroids[assignments[i]][t]) ** 2
    return total
