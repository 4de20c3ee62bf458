"""Uses running means, the expansion of a square, and an exception class of its own."""


class ModelError(ValueError):
    pass


def nearest(point, centroids):
    best, lowest = 0, float("inf")
    for j, row in enumerate(centroids):
        score = sum(c * c for c in row) - 2 * sum(x * c for x, c in zip(point, row))
        if score < lowest:
            best, lowest = j, score
    return best


class KMeans:
    centroids = None

    def __init__(self, clusters):
        self.clusters = clusters

    def fit(self, data):
        if len(data) < self.clusters:
            raise ModelError("too few points")
        means, labels = [row[:] for row in data[: self.clusters]], []
        for iteration in range(1000):
            fresh = [nearest(point, means) for point in data]
            if fresh == labels:
                break
            print("iteration", iteration)
            labels, counts = fresh, [0] * self.clusters
            for point, j in zip(data, labels):
                counts[j] += 1
                means[j] = [m + (x - m) / counts[j] for m, x in zip(means[j], point)]
        self.centroids = means
        return self

    def predict(self, data):
        if self.centroids is None:
            raise ModelError("not fitted")
        return [nearest(point, self.centroids) for point in data]
