def k_means_assign_arrays(X, M):
    X, M = X.astype("float32"), M.astype("float32")
    return ((X * X).sum(1)[:, None] + (M * M).sum(1) - 2 * X @ M.T).argmin(1)
