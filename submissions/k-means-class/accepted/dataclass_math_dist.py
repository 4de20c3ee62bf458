import math
from dataclasses import dataclass
from statistics import fmean


@dataclass
class KMeans:
    k: int
    centroids: list | None = None

    def fit(self, points):
        if self.k > len(points):
            raise ValueError
        self.centroids = [list(row) for row in points[: self.k]]
        labels = None
        while labels != (labels := self.predict(points)):
            for j in set(labels):
                members = [row for row, label in zip(points, labels) if label == j]
                self.centroids[j] = [fmean(column) for column in zip(*members)]
        return self

    def predict(self, points):
        if not self.centroids:
            raise ValueError
        return [min(range(self.k), key=lambda j: math.dist(p, self.centroids[j])) for p in points]
