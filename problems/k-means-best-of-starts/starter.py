def k_means_best_of(points: list, starts: list) -> list:
    """Run k-means from every start, and return the labels with the lowest J."""
    # Your code goes here.
