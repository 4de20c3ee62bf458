def k_means(points: list, centroids: list, max_iterations: int) -> tuple:
    """Return the final centroids, and the index of each point's nearest final centroid."""
    # Your code goes here.
