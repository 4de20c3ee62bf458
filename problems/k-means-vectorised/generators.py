"""Large inputs, drawn quickly."""

import numpy as np


def generate(rng, n, k, d):
    """One cloud, so that every coordinate counts. The last point needs the last centroid."""
    draw = np.random.default_rng(rng.getrandbits(64))
    X, M = draw.normal(20, 100, (n, d)), draw.normal(20, 100, (k, d))
    X[-1] = M[-1] + 0.125
    return X, M
