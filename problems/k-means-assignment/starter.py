def k_means_assignment(points: list, centroids: list) -> list:
    """Return, for each point, the index of its nearest centroid."""
    # Your code goes here.
