def k_means_plus_plus(points: list, draws: list) -> list:
    """Return the indices of the points that k-means++ picks, one for each draw."""
    # Your code goes here.
