def k_means_best_of(points, starts):
    endings = [list(run(points, start))[-1] for start in starts]
    labels, _ = min(endings, key=lambda ending: cost(points, *ending))
    return labels


def run(points, centroids):
    """Each step's labels with the centroids that gave them, until the labels repeat."""
    previous = None
    while True:
        labels = [nearest(point, centroids) for point in points]
        yield labels, centroids
        if labels == previous:
            return
        previous = labels
        centroids = update(points, labels, centroids)


def nearest(point, centroids):
    distances = [squared_distance(point, centroid) for centroid in centroids]
    return distances.index(min(distances))


def update(points, labels, centroids):
    moved = []
    for index, centroid in enumerate(centroids):
        members = [point for point, label in zip(points, labels) if label == index]
        mean = [sum(column) / len(members) for column in zip(*members)]
        moved.append(mean if members else centroid)
    return moved


def cost(points, labels, centroids):
    return sum(squared_distance(point, centroids[label]) for point, label in zip(points, labels))


def squared_distance(point, centroid):
    return sum((a - b) ** 2 for a, b in zip(point, centroid))
