def k_means_assign_arrays(X, M):
    return ((X * X).sum(1) - 2 * M @ X.T).argmin(1)
