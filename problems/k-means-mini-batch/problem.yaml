format: 1
title: Mini-batch k-means step
function: k_means_mini_batch_step
topic: classic ML
difficulty: medium
order: 110
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Use two passes. Find every point's centroid first, and only then move the centroids.
  - A centroid times its count is the sum of its earlier points. Add the new points, and divide by the new count.
  - Skip a centroid that is given no point. Its count may be 0, and then there is nothing to divide by.

limits: {time_ms: 300}
sizes: {n: [1, 1000], k: [1, 100], d: [1, 32]}
constraints: [n * k <= 8000, n * k * d <= 60000]
arguments:
  batch: {type: "list[list[int | float]]", shape: [n, d], min: -1000, max: 1000}
  centroids: {type: "list[list[int | float]]", shape: [k, d], min: -1000, max: 1000}
  counts: {type: "list[int]", shape: [k], min: 0, max: 1000000}
returns: tuple[list[list[float]], list[int]]
compare: {tolerance: 1e-9, any_sequence: true}
filter: fairness.py
complexity: {time: n * k * d, memory: (n + k) * d, generator: "generators.py:clusters"}

groups: {examples: 5, basics: 30, zero counts: 15, ties: 15, numeric: 15, large: 20}

cases:
  - name: two centroids move
    group: examples
    visible: true
    args: [[[1, 2], [3, 2], [12, 8]], [[0, 0], [10, 10]], [2, 1]]
    expect_literal: "([[1.0, 1.0], [11.0, 9.0]], [4, 2])"
  - name: counts of 0
    group: examples
    visible: true
    args: [[[1], [2]], [[0], [9]], [0, 0]]
    expect_literal: "([[1.5], [9.0]], [2, 0])"
  - name: assign before moving
    group: examples
    visible: true
    args: [[[4], [5.5]], [[0], [10]], [1, 1]]
    expect_literal: "([[2.0], [7.75]], [2, 2])"

  - {name: one point and one centroid, group: basics, args: [[[4, -8]], [[0, 0]], [3]], expect: [[[1.0, -2.0]], [4]]}
  - {name: a centroid with no point, group: basics, args: [[[1]], [[9], [0], [-7]], [5, 1, 2]], expect: [[[9.0], [0.5], [-7.0]], [5, 2, 2]]}
  - {name: each copy counts, group: basics, args: [[[4], [4], [4]], [[0]], [1]], expect: [[[3.0]], [4]]}
  - {name: a point on its centroid, group: basics, args: [[[2, 3]], [[2, 3]], [6]], expect: [[[2.0, 3.0]], [7]]}
  - {name: squares and not absolute values, group: basics, args: [[[0, 0]], [[3, 0], [2, 2]], [1, 1]], expect: [[[3.0, 0.0], [1.0, 1.0]], [1, 2]]}
  - {name: points that add up to 0, group: basics, args: [[[-1], [1]], [[6]], [1]], expect: [[[2.0]], [3]]}

  - {name: the first point replaces the centroid, group: zero counts, args: [[[3, 4]], [[100, -100]], [0]], expect: [[[3.0, 4.0]], [1]]}
  - {name: no count and no point, group: zero counts, args: [[[1, 1]], [[8, -8], [0, 0]], [0, 1]], expect: [[[8.0, -8.0], [0.5, 0.5]], [0, 2]]}

  - {name: a tie goes to the smaller index, group: ties, args: [[[0]], [[9], [2], [-2]], [1, 1, 1]], expect: [[[9.0], [1.0], [-2.0]], [1, 2, 1]]}
  - {name: a tie ignores the counts, group: ties, args: [[[0], [10]], [[-1], [1], [9], [11]], [3, 1, 1, 3]], expect: [[[-0.75], [1.0], [9.5], [11.0]], [4, 1, 2, 3]]}
  - {name: equal centroids, group: ties, args: [[[3], [-6]], [[0], [0]], [1, 1]], expect: [[[-1.0], [0.0]], [3, 1]]}

  - {name: whole inputs and a fractional mean, group: numeric, args: [[[1]], [[0]], [2]], expect: [[[0.3333333333333333]], [3]]}
  - {name: the greatest count still moves, group: numeric, args: [[[1]], [[0]], [1000000]], expect: [[[9.99999000001e-7]], [1000001]]}
  - {name: opposite ends of the range, group: numeric, args: [[[-1000, -1000]], [[1000, 1000], [1000, 999]], [1, 1]], expect: [[[1000.0, 1000.0], [0.0, -0.5]], [1, 2]]}
  - {name: nearer by a billionth, group: numeric, args: [[[0]], [[1.000000001], [-1]], [1, 1]], expect: [[[1.000000001], [-0.5]], [1, 2]]}

random:
  - name: whole numbers
    group: basics
    count: 25
    sizes: {k: [1, 4], d: [1, 3]}
    arguments: {batch: &whole {type: int, min: -20, max: 20}, centroids: *whole, counts: {min: 1, max: 9}}
    filter: &no_ties fairness.py:has_no_tie  # So that a wrong tie rule costs the ties alone.
  - {name: blobs, group: basics, count: 25, sizes: {n: [2, 10], k: [2, 4], d: [1, 5]}, generator: "generators.py:clusters"}
  - name: the first batches
    group: zero counts
    count: 25
    sizes: {k: [2, 5], d: [1, 2]}
    arguments: {batch: *whole, centroids: *whole, counts: {min: 0, max: 1}}
    filter: *no_ties
  - {name: planted ties, group: ties, count: 15, sizes: {k: [3, 6], d: [1, 3]}, generator: "generators.py:ties"}
  - {name: the whole range, group: numeric, count: 12, sizes: {k: [2, 4], d: [1, 3]}, arguments: {counts: {min: 1}}, filter: *no_ties}
  - name: mixed types
    group: numeric
    count: 10
    sizes: {k: [2, 4], d: [1, 2]}
    arguments: {batch: {type: int, min: -2, max: 2}, centroids: {type: float, min: -2, max: 2}, counts: {min: 1, max: 9}}
    filter: *no_ties
  - {name: at the bounds, group: large, large: true, count: 3, generator: "generators.py:clusters"}

mistakes:
  - like: mistakes/moves_while_assigning.py
    hint: A centroid moves before the later points are assigned. Assign the whole batch first.
  - like: mistakes/forgets_the_past.py
    hint: Each centroid jumps to the mean of its new points. Its old position counts too, once for each point in its count.
  - like: mistakes/batch_counts_only.py
    hint: The returned counts cover this batch only. Add them to the counts that came in.
  - like: mistakes/batch_mean_as_one_point.py
    hint: The mean of the new points is weighed as a single point. With m new points, the step towards it is m / (c + m).
  - like: mistakes/unused_centroid_to_zero.py
    hint: A centroid with a count of 0 and no new point ends at the origin. It must stay where it is.
  - like: mistakes/integer_centroids.py
    hint: Centroids that come in as integers lose their fractions when they move. Compute with floats.
  - like: mistakes/last_tie_wins.py
    hint: Two centroids are equally near. A tie goes to the smaller index.
