"""Spins far past any limit. It gives up after 20 s in case nothing stops it."""

import time


def k_means_assignment(points, centroids):
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        pass
