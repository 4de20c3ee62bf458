format: 1
title: K-means objective
function: k_means_wcss
topic: classic ML
difficulty: easy
order: 30
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - The centroid of `points[i]` is `centroids[assignments[i]]`. There is nothing to search for.
  - Add the squared difference of every coordinate of every point to one total. Take no root and no mean.

limits: {time_ms: 300}
sizes: {n: [1, 2000], k: [1, 300], d: [1, 64]}
constraints: [n * d <= 10000, n * k <= 10000, n * k * d <= 100000]
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -1e6, max: 1e6}
  centroids: {type: "list[list[int | float]]", shape: [k, d], min: -1e6, max: 1e6}
  assignments: {type: "list[int]", shape: [n], min: 0, max: k - 1}
returns: float
compare: {tolerance: 1e-9}  # As in fairness.py.
filter: fairness.py
complexity: {time: n * d, memory: (n + k) * d}

groups: {examples: 5, basics: 25, given assignments: 20, dimensions: 15, numeric: 15, large: 20}

cases:
  - name: two clusters
    group: examples
    visible: true
    args: [[[0, 0], [2, 2], [7, 5]], [[1, 1], [5, 5]], [0, 0, 1]]
    expect: 8.0
  - name: a point that is not with its nearest centroid
    group: examples
    visible: true
    args: [[[1], [9]], [[0.5], [10], [4]], [0, 2]]
    expect: 25.25

  - {name: one point, group: basics, args: [[[3, -4]], [[0, 0]], [0]], expect: 25.0}
  - {name: points on their centroids, group: basics, args: [[[1, 2], [3, 4]], [[3, 4], [1, 2]], [1, 0]], expect: 0.0}
  - {name: differences that cancel, group: basics, args: [[[2, -2], [-2, 2]], [[0, 0]], [0, 0]], expect: 16.0}
  - {name: repeated points, group: basics, args: [[[1, 2], [1, 2], [1, 2]], [[0, 0]], [0, 0, 0]], expect: 15.0}
  - {name: clusters of unequal size, group: basics, args: [[[0, 0], [9, 9], [3, 0], [0, 3]], [[1, 1], [9, 7]], [0, 1, 0, 0]], expect: 16.0}

  - {name: each point has the far centroid, group: given assignments, args: [[[0, 0], [5, 5]], [[0, 0], [5, 5]], [1, 0]], expect: 100.0}
  - {name: a centroid that is not the mean, group: given assignments, args: [[[1, 0], [3, 0]], [[5, 0]], [0, 0]], expect: 20.0}
  - {name: empty clusters add nothing, group: given assignments, args: [[[1, 1]], [[7, 7], [2, 3], [9, 9]], [1]], expect: 5.0}
  - {name: equal points in different clusters, group: given assignments, args: [[[2, 2], [2, 2]], [[2, 1], [5, 6]], [0, 1]], expect: 26.0}
  - {name: equal centroids, group: given assignments, args: [[[0, 0], [4, 1]], [[1, 1], [1, 1]], [1, 0]], expect: 11.0}

  - {name: one dimension, group: dimensions, args: [[[-5], [8], [1]], [[7], [-3]], [1, 0, 1]], expect: 21.0}
  - {name: the third coordinate alone differs, group: dimensions, args: [[[1, 1, 9]], [[1, 1, 2]], [0]], expect: 49.0}
  - {name: as many points as centroids and dimensions, group: dimensions, args: [[[0, 9, 0], [0, 0, 9], [9, 0, 0]], [[8, 1, 0], [0, 7, 1], [1, 0, 6]], [1, 2, 0]], expect: 17.0}

  - {name: whole points and fractional centroids, group: numeric, args: [[[0], [1]], [[0.75]], [0, 0]], expect: 0.625}
  - {name: fractional points and whole centroids, group: numeric, args: [[[0.5], [-0.25]], [[1]], [0, 0]], expect: 1.8125}
  - {name: opposite ends of the range, group: numeric, args: [[[-1000000], [1000000]], [[1000000], [-1000000]], [0, 1]], expect: 8e12}
  - {name: a tiny scale, group: numeric, args: [[[0.00011], [0.00042]], [[0.0002]], [0, 0]], expect: 5.65e-8}
  - {name: a tight cluster far from the origin, group: numeric, args: [[[999999], [999996]], [[999998]], [0, 0]], expect: 5.0}

random:
  - {name: one cluster, group: basics, count: 20, sizes: {k: 1, d: 2}, arguments: &small {points: {type: int, min: -9, max: 9}, centroids: {type: int, min: -9, max: 9}}}
  - {name: any assignments, group: given assignments, count: 30, sizes: {k: [2, 6], d: 2}, arguments: *small}
  - {name: any dimension, group: dimensions, count: 20, sizes: {k: [1, 3]}, arguments: *small}
  - name: decimals
    group: numeric
    count: 20
    sizes: {k: [1, 3], d: [1, 3]}
    arguments: {points: {type: float, min: -10, max: 10}, centroids: {type: float, min: -10, max: 10}}
  - {name: the whole range, group: numeric, count: 15, sizes: {k: [1, 3], d: [1, 3]}}
  - {name: at the bounds, group: large, large: true, count: 3}

mistakes:
  - like: mistakes/uses_the_nearest.py
    hint: Each point is measured against its nearest centroid. Use the one that `assignments` names, even if it is farther.
  - like: mistakes/recomputes_the_means.py
    hint: The points are measured against the means of their clusters. Use the centroids as they are given.
  - like: mistakes/adds_distances.py
    hint: This adds up distances. The objective adds up their squares.
  - like: mistakes/takes_the_mean.py
    hint: This is the mean over the points. The objective is the sum, so do not divide by n.
  - like: mistakes/root_of_the_total.py
    hint: This is the square root of the objective. Return the sum of squares itself.
  - like: mistakes/squares_the_sum.py
    hint: The differences cancel each other out. Square each one before adding them up.
  - like: mistakes/last_point_only.py
    hint: "Only the last point counts. The total is overwritten: look for = where += is meant."
  - like: mistakes/single_precision.py
    hint: The total is right to only about seven digits. Use 64-bit floats.
