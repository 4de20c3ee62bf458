def k_means_mini_batch_step(batch: list, centroids: list, counts: list) -> tuple:
    """Return (new_centroids, new_counts) after one step on the batch."""
    # Your code goes here.
