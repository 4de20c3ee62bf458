"""The references for seeding, mini-batches, the silhouette and restarts, against scikit-learn."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from sklearn.cluster import KMeans, MiniBatchKMeans, kmeans_plusplus
from sklearn.metrics import silhouette_score

pytestmark = pytest.mark.slow
PROBLEMS = Path(__file__).parents[2] / "problems"
seeds = pytest.mark.parametrize("seed", range(20))


def load(problem, function, file="reference.py"):
    return runpy.run_path(str(PROBLEMS / problem / file))[function]


plus_plus = load("k-means-plus-plus", "k_means_plus_plus")
mini_batch_step = load("k-means-mini-batch", "k_means_mini_batch_step")
silhouette = load("k-means-silhouette", "silhouette_score")
best_of = load("k-means-best-of-starts", "k_means_best_of")
check = load("k-means-best-of-starts", "check", "checker.py")


@seeds
def test_plus_plus_picks_what_scikit_learn_picks_from_the_same_draws(seed):
    rng = np.random.default_rng(seed)
    points, k = rng.normal(size=(40, rng.integers(1, 6))), int(rng.integers(1, 10))
    draws = np.random.RandomState(seed).random_sample(k)
    _, indices = kmeans_plusplus(points, k, random_state=seed, n_local_trials=1)
    assert plus_plus(points.tolist(), draws.tolist()) == indices.tolist()


def test_plus_plus_gives_each_point_its_share_of_the_draws():
    points = [[0, 0], [1, 0], [0, 0], [1, 2], [3, 1]]  # Weights 0, 1, 0, 5 and 10.
    picks = [plus_plus(points, [0.0, step / 16])[1] for step in range(16)]
    assert picks == [1] + [3] * 5 + [4] * 10


def test_plus_plus_picks_uniformly_when_no_weight_is_left():
    assert plus_plus([[1]] * 4, [0.5, 0.0, 0.25, 0.99]) == [2, 0, 1, 3]


@seeds
def test_mini_batch_steps_follow_partial_fit(seed):
    rng = np.random.default_rng(seed)
    k, d = int(rng.integers(1, 7)), rng.integers(1, 5)
    start = rng.normal(size=(k, d))
    model = MiniBatchKMeans(k, init=start, n_init=1, reassignment_ratio=0)
    centroids, counts = start.tolist(), [0] * k
    for batch in rng.normal(size=(5, 8, d)):
        centroids, counts = mini_batch_step(batch.tolist(), centroids, counts)
        np.testing.assert_allclose(centroids, model.partial_fit(batch).cluster_centers_, atol=1e-12)
    assert sum(counts) == 40


@seeds
@pytest.mark.parametrize("repeats", [False, True])
def test_silhouette_agrees_with_scikit_learn(seed, repeats):
    rng = np.random.default_rng(seed)
    shape = (rng.integers(6, 30), rng.integers(1, 4))
    points = rng.integers(0, 2, shape) if repeats else rng.normal(size=shape)
    labels = [99, *rng.choice([0, 3, 4, 17], len(points) - 1).tolist()]  # The first is alone.
    expected = silhouette_score(points, labels)
    assert silhouette(points.tolist(), labels) == pytest.approx(expected, abs=1e-7)


def test_silhouette_of_equal_points_is_zero_as_in_scikit_learn():
    points, labels = [[2.0]] * 4, [0, 0, 1, 1]
    assert silhouette(points, labels) == silhouette_score(points, labels) == 0


@seeds
def test_best_of_reaches_the_lowest_inertia_of_scikit_learns_runs(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(50, 2))
    starts = [rng.choice(points, 4, replace=False) for _ in range(4)]
    lowest = min(KMeans(4, init=start, n_init=1, tol=0).fit(points).inertia_ for start in starts)
    labels = np.array(best_of(points.tolist(), [start.tolist() for start in starts]))
    clusters = [points[labels == label] for label in set(labels)]
    assert sum(((rows - rows.mean(0)) ** 2).sum() for rows in clusters) == pytest.approx(lowest)


@pytest.mark.parametrize(
    ("width", "labels", "right"),
    [
        (2000, [7, 7, -1, -1], True),
        (1004, [0, 1, 0, 1], True),  # J is 0.8% higher.
        (1005, [0, 1, 0, 1], False),  # J is 1.0025% higher.
        (500, [0, 1, 0, 1], True),  # J is lower.
        (2000, [0, 0, 1, 2], False),
        (2000, [0, 0, 1], False),
        (2000, [0, 0, 1, 1, 1], False),
    ],
)
def test_the_checker_takes_any_numbering_within_the_margin(width, labels, right):
    points = [[0, 0], [0, 1000], [width, 0], [width, 1000]]
    verdict = check((points, [points[:2]]), [0, 0, 1, 1], labels)
    assert verdict is True if right else isinstance(verdict, str)
