def k_means_assign_arrays(X, M):
    # A point's own squared norm is the same for every centroid, so it is left out.
    scores = (M * M).sum(axis=1) - 2 * X @ M.T
    return scores.argmin(axis=1)
