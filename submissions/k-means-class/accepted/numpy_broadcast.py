import numpy as np


class KMeans:
    def __init__(self, k):
        self.k = k
        self._means = None

    @property
    def centroids(self):
        return None if self._means is None else self._means.tolist()

    def fit(self, points):
        if len(points) < self.k:
            raise ValueError("too few points")
        X = np.array(points, float)
        self._means = X[: self.k].copy()
        for _ in range(1000):
            before, labels = self._means.copy(), self._labels(X)
            for j in np.unique(labels):
                self._means[j] = X[labels == j].mean(0)
            if np.array_equal(before, self._means):
                break
        return self

    def predict(self, points):
        if self._means is None:
            raise ValueError("fit first")
        return self._labels(np.array(points, float)).tolist() if points else []

    def _labels(self, X):
        return np.linalg.norm(X[:, None] - self._means, axis=2).argmin(1)
