def standardise(X: list) -> list:
    """Return X with each column scaled to mean 0 and deviation 1, or to zeros if it is constant."""
    # Your code goes here.
