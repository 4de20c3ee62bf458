import numpy as np
import pandas as pd


def cluster_summary(points, labels, k):
    X, member = np.array(points, float), np.eye(k)[labels]
    sizes = np.bincount(labels, minlength=k)
    with np.errstate(invalid="ignore"):
        M = member.T @ X / sizes[:, None]
    own = M[labels]
    squares = np.maximum((X * X).sum(1) + (own * own).sum(1) - 2 * (X * own).sum(1), 0)
    radius = np.full(k, np.nan)
    np.fmax.at(radius, labels, np.sqrt(squares))
    columns = {"size": sizes, "share": sizes / len(X), "wcss": squares @ member, "radius": radius}
    return pd.DataFrame(columns | {f"x{i}": column for i, column in enumerate(M.T)})
