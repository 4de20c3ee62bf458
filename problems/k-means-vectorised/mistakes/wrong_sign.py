def k_means_assign_arrays(X, M):
    return ((M * M).sum(1) + 2 * X @ M.T).argmin(1)
