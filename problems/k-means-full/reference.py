def k_means(points, centroids, max_iterations):
    for _ in range(max_iterations):
        moved = update(points, assign(points, centroids), centroids)
        if moved == centroids:
            break
        centroids = moved
    return [[float(x) for x in row] for row in centroids], assign(points, centroids)


def assign(points, centroids):
    labels = []
    for point in points:
        distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
        labels.append(distances.index(min(distances)))
    return labels


def update(points, labels, centroids):
    moved = []
    for index, centroid in enumerate(centroids):
        members = [point for point, label in zip(points, labels) if label == index]
        if members:
            moved.append([sum(column) / len(members) for column in zip(*members)])
        else:
            moved.append(centroid)
    return moved
