def k_means_assign_arrays(X, M):
    return len(M) - 1 - ((M * M).sum(1) - 2 * X @ M.T)[:, ::-1].argmin(1)
