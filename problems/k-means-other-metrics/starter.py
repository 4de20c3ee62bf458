def assign_by_metric(points: list, centroids: list, metric: str) -> list:
    """Return, for each point, the index of its nearest centroid under the metric."""
    # Your code goes here.
