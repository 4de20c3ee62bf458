def k_means_balanced_assignment(points: list, centroids: list) -> list:
    """Return each point's nearest centroid. A tie goes to the cluster that is smallest so far."""
    # Your code goes here.
