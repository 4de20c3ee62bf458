class KMeans:
    def __init__(self, k):
        self.k = k
        self.centroids = None

    def fit(self, points):
        if len(points) < self.k:
            raise ValueError("there are fewer points than clusters")
        centroids = [[float(x) for x in row] for row in points[: self.k]]
        while (moved := update(points, assign(points, centroids), centroids)) != centroids:
            centroids = moved
        self.centroids = centroids
        return self

    def predict(self, points):
        if self.centroids is None:
            raise ValueError("the model has not been fitted")
        return assign(points, self.centroids)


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
