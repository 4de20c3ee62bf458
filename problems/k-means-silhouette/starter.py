def silhouette_score(X: list, labels: list) -> float:
    """Return the mean silhouette of the points, with Euclidean distance."""
    # Your code goes here.
