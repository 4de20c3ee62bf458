class KMeans:
    def __init__(self, k: int):
        self.k = k
        self.centroids = None

    def fit(self, points: list) -> "KMeans":
        """Learn the centroids, starting from the first k points, and return this model."""
        # Your code goes here.

    def predict(self, points: list) -> list:
        """Return the index of each point's nearest centroid."""
        # Your code goes here.
