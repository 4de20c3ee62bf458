def k_means_soft_assignment(points: list, centroids: list, sigma: float) -> list:
    """Return, for each point, its probability of belonging to each cluster."""
    # Your code goes here.
