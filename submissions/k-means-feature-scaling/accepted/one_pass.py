"""The mean square minus the squared mean, with a relative threshold."""


def standardise(X):
    n, d = len(X), len(X[0])
    Z = [[0.0] * d for _ in range(n)]
    for j in range(d):
        total = squares = 0.0
        for row in X:
            total += row[j]
            squares += row[j] * row[j]
        mean = total / n
        variance = squares / n - mean * mean
        if variance > 1e-9 * mean * mean:
            for i in range(n):
                Z[i][j] = (X[i][j] - mean) / variance**0.5
    return Z
