def k_means_reseed_empty(points: list, centroids: list, assignments: list) -> list:
    """Return new centroids, with that of each empty cluster moved to the farthest point."""
    # Your code goes here.
