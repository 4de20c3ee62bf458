"""The references for the core steps of k-means, against SciPy, scikit-learn and exact sums."""

import runpy
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy.cluster.vq import kmeans2, vq
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin

pytestmark = pytest.mark.slow
PROBLEMS = Path(__file__).resolve().parents[2] / "problems"


def load(problem, function):
    return runpy.run_path(str(PROBLEMS / problem / "reference.py"))[function]


update = load("k-means-centroid-update", "k_means_centroid_update")
wcss = load("k-means-wcss", "k_means_wcss")
k_means = load("k-means-full", "k_means")
assign_arrays = load("k-means-vectorised", "k_means_assign_arrays")


@pytest.fixture(params=range(15))
def rng(request):
    return np.random.default_rng(request.param)


def cloud(rng):
    """Points, and centroids that start on some of them."""
    X = rng.normal(0, 10, (rng.integers(60, 120), rng.integers(1, 6)))
    return X, X[: rng.integers(1, 5)].copy()


def grid(rng):
    """Small whole numbers, which give ties and empty clusters."""
    n, k, d = rng.integers(1, [9, 7, 3])
    return rng.integers(-3, 4, (n, d)).astype(float), rng.integers(-3, 4, (k, d)).astype(float)


def test_update_matches_one_step_of_scipy(rng):
    X, M = cloud(rng)
    expected, labels = kmeans2(X, M, iter=1, minit="matrix", missing="raise")
    np.testing.assert_allclose(update(X.tolist(), labels.tolist(), len(M)), expected, atol=1e-12)


def test_update_gives_exact_means_and_zeros_for_empty_clusters(rng):
    X, M = grid(rng)
    k = len(M) + 1
    labels = rng.integers(0, k - 1, len(X))
    expected = [
        [float(Fraction(int(total), max(1, int(mask.sum())))) for total in X[mask].sum(0)]
        for mask in (labels == j for j in range(k))
    ]
    assert update(X.tolist(), labels.tolist(), k) == expected


def test_wcss_is_the_inertia_of_scikit_learn(rng):
    X, M = cloud(rng)
    model = KMeans(len(M), init=M, n_init=1).fit(X)
    got = wcss(X.tolist(), model.cluster_centers_.tolist(), model.labels_.tolist())
    assert got == pytest.approx(model.inertia_, rel=1e-12)


def test_wcss_uses_the_given_assignments(rng):
    X, M = cloud(rng)
    labels = rng.integers(0, len(M), len(X))
    expected = cdist(X, M, "sqeuclidean")[np.arange(len(X)), labels].sum()
    assert wcss(X.tolist(), M.tolist(), labels.tolist()) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("cap", [1, 2, 3, 300])
def test_k_means_matches_scikit_learn(rng, cap):
    X, M = cloud(rng)
    model = KMeans(len(M), init=M, n_init=1, max_iter=cap, tol=0, algorithm="lloyd").fit(X)
    centroids, labels = k_means(X.tolist(), M.tolist(), cap)
    np.testing.assert_allclose(centroids, model.cluster_centers_, atol=1e-10)
    assert labels == model.labels_.tolist()


@pytest.mark.filterwarnings("ignore:One of the clusters is empty")
@pytest.mark.parametrize("cap", [1, 2, 20])
def test_k_means_treats_ties_and_empty_clusters_as_scipy_does(rng, cap):
    X, M = grid(rng)
    expected, _ = kmeans2(X, M, iter=cap, minit="matrix")
    centroids, labels = k_means(X.tolist(), M.tolist(), cap)
    np.testing.assert_allclose(centroids, expected, atol=1e-12)
    assert labels == vq(X, expected)[0].tolist()


def test_k_means_with_no_iterations_only_assigns(rng):
    X, M = grid(rng)
    assert k_means(X.tolist(), M.tolist(), 0) == (M.tolist(), vq(X, M)[0].tolist())


def test_assign_arrays_matches_scikit_learn(rng):
    n, k, d = rng.integers(1, 200, 3)
    X, M = rng.normal(5, 10, (n, d)), rng.normal(5, 10, (k, d))
    labels = assign_arrays(X, M)
    assert labels.dtype.kind == "i"
    assert labels.tolist() == pairwise_distances_argmin(X, M).tolist()


def test_assign_arrays_gives_a_tie_to_the_smallest_index(rng):
    X, M = grid(rng)
    assert assign_arrays(X, M).tolist() == cdist(X, M, "sqeuclidean").argmin(1).tolist()
