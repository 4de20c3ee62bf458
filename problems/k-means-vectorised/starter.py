import numpy as np


def k_means_assign_arrays(X: np.ndarray, M: np.ndarray) -> np.ndarray:
    """Return, for each row of X, the index of the nearest row of M."""
    # Your code goes here.
