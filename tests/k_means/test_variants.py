"""The references of the k-means variants agree with independent definitions."""

import runpy
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import StandardScaler

pytestmark = pytest.mark.slow
PROBLEMS = Path(__file__).parents[2] / "problems"


def load(problem, function):
    return runpy.run_path(str(PROBLEMS / problem / "reference.py"))[function]


assign_by_metric = load("k-means-other-metrics", "assign_by_metric")
balanced_assignment = load("k-means-balanced-ties", "k_means_balanced_assignment")
soft_assignment = load("k-means-soft-assignment", "k_means_soft_assignment")
reseed_empty = load("k-means-empty-clusters", "k_means_reseed_empty")
standardise = load("k-means-feature-scaling", "standardise")


@pytest.fixture(params=range(10))
def rng(request):
    return np.random.default_rng(request.param)


def gaussian_rows(rng):
    d = rng.integers(2, 6)
    return rng.normal(size=(30, d)), rng.normal(size=(rng.integers(2, 7), d))


def grid_rows(rng):
    """Small whole numbers, so that ties are common and exact."""
    d = rng.integers(1, 3)
    return rng.integers(-2, 3, (30, d)), rng.integers(-2, 3, (rng.integers(3, 8), d))


@pytest.mark.parametrize("metric", ["manhattan", "cosine"])
def test_metrics_match_scikit_learn_with_zero_rows(rng, metric):
    points, centroids = gaussian_rows(rng)
    points[0] = centroids[-1] = 0
    expected = pairwise_distances(points, centroids, metric=metric).argmin(axis=1)
    assert assign_by_metric(points.tolist(), centroids.tolist(), metric) == expected.tolist()


def test_manhattan_ties_match_scipy(rng):
    points, centroids = grid_rows(rng)
    expected = cdist(points, centroids, "cityblock").argmin(axis=1)
    assert assign_by_metric(points.tolist(), centroids.tolist(), "manhattan") == expected.tolist()


def test_each_balanced_label_is_first_by_distance_then_size_then_index(rng):
    points, centroids = grid_rows(rng)
    labels = balanced_assignment(points.tolist(), centroids.tolist())
    assert len(labels) == len(points)
    for i, distances in enumerate(cdist(points, centroids, "sqeuclidean")):
        keys = [(distance, labels[:i].count(j), j) for j, distance in enumerate(distances)]
        assert keys[labels[i]] == min(keys)


def test_soft_assignment_matches_a_gaussian_mixture(rng):
    points, centroids = gaussian_rows(rng)
    k, sigma = len(centroids), rng.uniform(0.3, 3)
    mixture = GaussianMixture(k, covariance_type="spherical")
    mixture.weights_, mixture.means_ = np.full(k, 1 / k), centroids
    mixture.precisions_cholesky_ = np.full(k, 1 / sigma)
    got = soft_assignment(points.tolist(), centroids.tolist(), sigma)
    np.testing.assert_allclose(got, mixture.predict_proba(points), rtol=1e-9)


def test_soft_assignment_of_far_points_matches_scipy(rng):
    points, centroids = gaussian_rows(rng)
    points *= 1000
    expected = softmax(-cdist(points, centroids, "sqeuclidean") / 18, axis=1)
    got = soft_assignment(points.tolist(), centroids.tolist(), 3)
    np.testing.assert_allclose(got, expected, rtol=1e-7, atol=1e-12)


def test_soft_assignment_matches_decimals_that_do_not_underflow(rng):
    heights = rng.integers(-3, 4, 4).tolist()
    weights = [(Decimal(-(200**2 + y**2)) / 2).exp() for y in heights]
    expected = [float(weight / sum(weights)) for weight in weights]
    got = soft_assignment([[200, 0]], [[0, y] for y in heights], 1)
    np.testing.assert_allclose(got, [expected], rtol=1e-12)


def test_reseeding_one_cluster_matches_scikit_learn(rng):
    """The two rules agree when one cluster is empty and each point has its nearest centroid."""
    points, _ = gaussian_rows(rng)
    centroids = np.vstack([points[:3], np.full(points.shape[1], 100)])
    assignments = cdist(points, centroids).argmin(axis=1)
    model = KMeans(4, init=centroids, n_init=1, max_iter=1).fit(points)
    got = reseed_empty(points.tolist(), centroids.tolist(), assignments.tolist())
    assert got[:3] == centroids[:3].tolist()
    np.testing.assert_allclose(got[3], model.cluster_centers_[3], atol=1e-12)


def test_reseeding_several_clusters_matches_a_table_of_distances(rng):
    points, centroids = grid_rows(rng)
    assignments = rng.choice(rng.choice(len(centroids), 2), len(points))
    got = reseed_empty(points.tolist(), centroids.tolist(), assignments.tolist())
    for cluster in np.setdiff1d(range(len(centroids)), assignments):
        centroids[cluster] = points[cdist(points, centroids).min(axis=1).argmax()]
    assert got == centroids.tolist()


def test_standardise_matches_scikit_learn_with_constant_columns(rng):
    X = rng.normal(3, 1, (rng.integers(1, 40), 6)) * 10.0 ** rng.integers(-6, 6, 6)
    X[:, :3] = [0.1, 7, -999999.7]
    expected = StandardScaler().fit_transform(X)
    np.testing.assert_allclose(standardise(X.tolist()), expected, atol=1e-8)


def test_standardise_gives_exact_zeros_for_a_constant(rng):
    n = rng.integers(1, 100)
    assert standardise([rng.normal(size=5).tolist()] * n) == [[0.0] * 5] * n
