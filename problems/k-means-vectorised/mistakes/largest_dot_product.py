def k_means_assign_arrays(X, M):
    return (X @ M.T).argmax(1)
