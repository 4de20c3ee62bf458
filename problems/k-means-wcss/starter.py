def k_means_wcss(points: list, centroids: list, assignments: list) -> float:
    """Return the sum of the squared distances from the points to their assigned centroids."""
    # Your code goes here.
