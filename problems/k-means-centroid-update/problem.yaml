format: 1
title: K-means centroid update
function: k_means_centroid_update
topic: classic ML
difficulty: easy
order: 20
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Keep a count and a row of `d` sums for each cluster, and fill them in one pass over `zip(points, assignments)`.
  - Make a new row for each cluster, as in `[[0.0] * d for _ in range(k)]`.
  - Divide each cluster's sums by its own count, unless that count is 0.

limits: {time_ms: 300}
sizes: {n: [1, 2000], k: [1, 300], d: [1, 64]}
constraints: [n * d <= 10000, k * d <= 2000, n * k <= 20000]
# Any order of summation, or a running mean, is off by at most about n * 1000 * 2^-53 = 2.3e-10.
# That is inside the tolerance, so every input within the bounds is fair.
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -1000, max: 1000}
  assignments: {type: "list[int]", shape: [n], min: 0, max: k - 1}
  k: int
returns: list[list[float]]
compare: {tolerance: {absolute: 1e-9}}
complexity: {time: (n + k) * d, memory: (n + k) * d}

groups: {examples: 5, basics: 25, empty clusters: 20, dimensions: 15, numeric: 15, large: 20}

cases:
  - name: two clusters
    group: examples
    visible: true
    args: [[[0, 0], [2, 4], [8, 6], [9, 10]], [0, 0, 1, 1], 2]
    expect: [[1.0, 2.0], [8.5, 8.0]]
  - name: an empty cluster gives zeros
    group: examples
    visible: true
    args: [[[1, 2, 3], [5, 5, 5], [2, 4, 6]], [2, 0, 2], 3]
    expect: [[5.0, 5.0, 5.0], [0.0, 0.0, 0.0], [1.5, 3.0, 4.5]]

  - {name: one point, group: basics, args: [[[3, -4]], [0], 1], expect: [[3.0, -4.0]]}
  - {name: the mean and not the median, group: basics, args: [[[0, 9], [1, 1], [8, 2]], [0, 0, 0], 1], expect: [[3.0, 4.0]]}
  - {name: clusters of unequal size, group: basics, args: [[[1, 1], [9, 7], [2, 5], [6, 0]], [0, 1, 0, 0], 2], expect: [[3.0, 2.0], [9.0, 7.0]]}
  - {name: clusters met in another order, group: basics, args: [[[1, 2], [3, 4], [5, 6]], [2, 0, 1], 3], expect: [[3.0, 4.0], [5.0, 6.0], [1.0, 2.0]]}
  - {name: repeated points, group: basics, args: [[[1, 1], [1, 1], [7, 4]], [0, 0, 0], 1], expect: [[3.0, 2.0]]}
  - {name: equal points in different clusters, group: basics, args: [[[2, 2], [2, 2], [4, 6]], [0, 1, 1], 2], expect: [[2.0, 2.0], [3.0, 4.0]]}
  - {name: a point at the origin counts, group: basics, args: [[[0, 0], [4, 6]], [0, 0], 1], expect: [[2.0, 3.0]]}
  - {name: sums that pass through zero, group: basics, args: [[[2, -1], [-2, 1], [3, 6]], [0, 0, 0], 1], expect: [[1.0, 2.0]]}

  - {name: the first cluster is empty, group: empty clusters, args: [[[1, 2], [3, 4]], [1, 1], 2], expect: [[0.0, 0.0], [2.0, 3.0]]}
  - {name: the last cluster is empty, group: empty clusters, args: [[[1, 2], [3, 4]], [0, 0], 2], expect: [[2.0, 3.0], [0.0, 0.0]]}
  - {name: more clusters than points, group: empty clusters, args: [[[7]], [2], 4], expect: [[0.0], [0.0], [7.0], [0.0]]}

  - {name: one dimension, group: dimensions, args: [[[1], [-6], [3]], [0, 1, 0], 2], expect: [[2.0], [-6.0]]}
  - {name: as many points as clusters and dimensions, group: dimensions, args: [[[1, 2, 3], [4, 5, 6], [7, 8, 9]], [0, 1, 2], 3], expect: [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]}

  - {name: whole points and a fractional mean, group: numeric, args: [[[0, 0], [0, -1], [1, -1]], [0, 0, 0], 1], expect: [[0.3333333333333333, -0.6666666666666666]]}
  - {name: a whole point before a fractional one, group: numeric, args: [[[1, 2], [0.5, 0.25]], [0, 0], 1], expect: [[0.75, 1.125]]}
  - {name: large numbers that cancel, group: numeric, args: [[[1000, -1000], [0.000003, 3], [-1000, 1000]], [0, 0, 0], 1], expect: [[0.000001, 1.0]]}
  - {name: a tiny scale, group: numeric, args: [[[1e-8, 0], [2e-8, -8e-8]], [0, 0], 1], expect: [[1.5e-8, -4e-8]]}

random:
  - {name: one cluster, group: basics, count: 10, sizes: {k: 1, d: 2}, values: {type: int, min: -20, max: 20}}
  - {name: many points in few clusters, group: basics, count: 20, sizes: {n: [8, 14], k: [2, 3], d: 2}, arguments: {points: {type: int, min: -9, max: 9}}, filter: &full "fairness.py:has_no_empty_cluster"}
  - {name: few points in many clusters, group: empty clusters, count: 25, sizes: {n: [1, 5], k: [3, 8], d: [1, 3]}, arguments: {points: {type: int, min: -9, max: 9}}}
  - {name: any dimension, group: dimensions, count: 20, sizes: {k: [1, 3]}, arguments: {points: {type: int, min: -9, max: 9}}, filter: *full}
  - {name: decimals, group: numeric, count: 20, sizes: {k: [1, 3], d: [1, 3]}, arguments: {points: {type: float}}, filter: *full}
  - {name: tiny scales, group: numeric, count: 8, sizes: {k: [1, 2], d: [1, 2]}, arguments: {points: {type: float, min: -1e-5, max: 1e-5}}, filter: *full}
  - {name: at the bounds, group: large, large: true, count: 3}
  - {name: one crowded cluster, group: large, count: 1, sizes: {n: 2000, k: 1, d: 2}, arguments: {points: {type: int, min: 900, max: 1000}}}

mistakes:
  - like: mistakes/shared_rows.py
    hint: Every cluster adds to the same row. `[[0.0] * d] * k` repeats one list, so make a new list for each cluster.
  - like: mistakes/divides_by_n.py
    hint: The sums are divided by the number of all points. Divide each by the size of its own cluster.
  - like: mistakes/never_divides.py
    hint: These are the clusters' sums. Divide each by the number of points in its cluster.
  - like: mistakes/drops_empty_clusters.py
    hint: Empty clusters are left out. Return k rows, with zeros for a cluster that has no points.
  - like: mistakes/k_from_assignments.py
    hint: Empty clusters at the end are missing. Take the number of clusters from k, and not from the largest assignment.
  - like: mistakes/empty_gives_nan.py
    hint: The mean of an empty cluster comes out as NaN. Check for that case, and give it zeros.
  - like: mistakes/floor_division.py
    hint: The means are rounded down. Divide with /, and not with //.
  - like: mistakes/integer_array.py
    hint: The means lose their fractions when the points are integers. Store them in an array of floats.
  - like: mistakes/halves_each_time.py
    hint: Averaging each point with the mean so far gives later points more weight. Add them all up, then divide once.
  - like: mistakes/epsilon_in_the_count.py
    hint: Every mean is slightly too near zero. Divide by the count itself, with no epsilon, and treat empty clusters apart.
  - like: mistakes/single_precision.py
    hint: The means are right to only about seven digits. Use 64-bit floats.
