def k_means_centroid_update(points: list, assignments: list, k: int) -> list:
    """Return the mean of each of the k clusters, or zeros for an empty one."""
    # Your code goes here.
