import sys

import numpy as np

k = int(sys.stdin.readline())
lines = [line for line in sys.stdin if not line.isspace()]
if len(lines) < k:
    print("too few points")
    raise SystemExit(1)
X = np.loadtxt(lines, ndmin=2)
M = X[:k].copy()
for _ in range(1000):
    labels = np.linalg.norm(X[:, None] - M, axis=2).argmin(1)
    before = M.copy()
    for j in np.unique(labels):
        M[j] = X[labels == j].mean(0)
    if (M == before).all():
        break
for j, size in enumerate(np.bincount(labels, minlength=k)):
    print("cluster %d: size %d, centroid" % (j, size), *("%.2f" % x for x in M[j].round(2)))
print("labels:", *labels)
