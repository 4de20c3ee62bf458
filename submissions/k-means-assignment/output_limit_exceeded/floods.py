"""Prints 100 MB."""


def k_means_assignment(points, centroids):
    for _ in range(100_000):
        print("x" * 1000)
