format: 1
title: K-means with other metrics
function: assign_by_metric
topic: classic ML
difficulty: medium
order: 60
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Write a small function for each distance, and one loop that uses whichever `metric` names.
  - For the cosine distance, compute both lengths first. If either is 0, the distance is 1 and there is nothing to divide.

limits: {time_ms: 300}
sizes: {n: [1, 1000], k: [1, 100], d: [1, 64]}
constraints: [n * k <= 4000, n * k * d <= 40000]
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -1e6, max: 1e6}
  centroids: {type: "list[list[int | float]]", shape: [k, d], min: -1e6, max: 1e6}
  metric: 'Literal["manhattan", "cosine"]'
returns: list[int]
filter: fairness.py
complexity: {time: n * k * d, memory: (n + k) * d, generator: "generators.py:large_manhattan"}

groups: {examples: 5, manhattan: 20, cosine: 20, ties: 15, zero rows: 15, numeric: 10, large: 15}

cases:
  - name: Manhattan distance
    group: examples
    visible: true
    args: [[[0, 0], [3, 3]], [[2, 2], [3, 0]], manhattan]
    expect: [1, 0]
  - name: cosine distance ignores length
    group: examples
    visible: true
    args: [[[1, 1], [9, 1]], [[2, 0], [10, 9]], cosine]
    expect: [1, 0]
  - name: a tie goes to the smaller index
    group: examples
    visible: true
    args: [[[0, 0]], [[5, 5], [2, 0], [1, -1]], manhattan]
    expect: [1]
  - name: a row of zeros is at cosine distance 1
    group: examples
    visible: true
    args: [[[3, 1], [-3, 1], [0, 0]], [[1, 0], [0, 0]], cosine]
    expect: [0, 1, 0]

  - {name: one point and one centroid, group: manhattan, args: [[[3]], [[-4]], manhattan], expect: [0]}
  - {name: differences do not cancel, group: manhattan, args: [[[0, 0]], [[5, -5], [1, 1]], manhattan], expect: [1]}
  - {name: the sum and not the largest term, group: manhattan, args: [[[0, 0]], [[3, 3], [5, 0]], manhattan], expect: [1]}
  - {name: zeros are not special for Manhattan, group: manhattan, args: [[[0, 0], [9, 9]], [[5, 5], [0, 0]], manhattan], expect: [1, 0]}

  - {name: one centroid and it is opposite, group: cosine, args: [[[1, 2]], [[-1, -2]], cosine], expect: [0]}
  - {name: in one dimension the sign decides, group: cosine, args: [[[1], [-90]], [[-1], [50]], cosine], expect: [1, 0]}
  - {name: a long centroid gains nothing, group: cosine, args: [[[1, 0]], [[50, 50], [2, 1]], cosine], expect: [1]}
  - {name: opposite is farthest, group: cosine, args: [[[1, 0]], [[-1, 0], [1, 3]], cosine], expect: [1]}
  - {name: every angle is obtuse, group: cosine, args: [[[1, 0]], [[-3, 1], [-1, 3], [-1, 1]], cosine], expect: [1]}

  - {name: equal centroids, group: ties, args: [[[1], [7]], [[8], [0], [0], [8]], manhattan], expect: [1, 0]}
  - {name: one direction at three lengths, group: ties, args: [[[4, 0]], [[0, 1], [2, 0], [4, 0], [1, 0]], cosine], expect: [1]}
  - {name: two right angles, group: ties, args: [[[2, 0]], [[-1, 0], [0, 4], [0, -1]], cosine], expect: [1]}

  - {name: a point of zeros ties everywhere, group: zero rows, args: [[[0, 0]], [[7, 3], [1, 1], [0, 0]], cosine], expect: [0]}
  - {name: zeros beat an obtuse angle, group: zero rows, args: [[[1, 0]], [[-1, 50], [0, 0]], cosine], expect: [1]}
  - {name: zeros lose to an acute angle, group: zero rows, args: [[[1, 0]], [[0, 0], [1, 50]], cosine], expect: [1]}
  - {name: zeros before a right angle, group: zero rows, args: [[[1, 0]], [[-1, 0], [0, 0], [0, 2]], cosine], expect: [1]}
  - {name: zeros after a right angle, group: zero rows, args: [[[1, 0]], [[-1, 0], [0, 2], [0, 0]], cosine], expect: [1]}
  - {name: nothing but zeros, group: zero rows, args: [[[0.0]], [[0.0], [0.0]], cosine], expect: [0]}
  - {name: a row that only sums to zero, group: zero rows, args: [[[2, -2]], [[1, 0], [3, -3]], cosine], expect: [1]}

  - {name: every centroid is far, group: numeric, args: [[[-1000000, -1000000]], [[1000000, 1000000], [1000000, 999999]], manhattan], expect: [1]}
  - {name: whole points and fractional centroids, group: numeric, args: [[[0], [1]], [[0.75], [-0.25], [1.125]], manhattan], expect: [1, 2]}
  - {name: a tiny point has a direction, group: numeric, args: [[[1e-30, 3e-30]], [[3, 1], [1, 2]], cosine], expect: [1]}
  - {name: a tiny centroid has a direction, group: numeric, args: [[[1, 3]], [[3, 1], [1e-30, 2e-30]], cosine], expect: [1]}
  - {name: long rows, group: numeric, args: [[[1000000, 900000]], [[1000000, 0], [1000000, 1000000]], cosine], expect: [1]}

random:
  - name: Manhattan distance
    group: manhattan
    count: 25
    sizes: {n: [2, 8], k: [2, 5], d: [1, 5]}
    generator: generators.py:manhattan
    filter: &no_ties fairness.py:has_no_tie  # So that a wrong tie rule passes here.
  - {name: cosine distance, group: cosine, count: 25, sizes: {n: [2, 8], k: [2, 5], d: [2, 5]}, generator: "generators.py:cosine", filter: *no_ties}
  - {name: a small grid, group: ties, count: 12, sizes: {k: [3, 8], d: [1, 3]}, generator: "generators.py:manhattan_ties"}
  - {name: equal angles, group: ties, count: 12, sizes: {k: [3, 24], d: [2, 5]}, generator: "generators.py:cosine_ties"}
  - {name: planted zeros, group: zero rows, count: 15, sizes: {n: [2, 6], k: [2, 4], d: [2, 3]}, generator: "generators.py:zero_rows"}
  - {name: tiny and huge scales, group: numeric, count: 16, sizes: {n: [2, 6], k: [2, 5], d: [2, 4]}, generator: "generators.py:scales"}
  - {name: near ties, group: numeric, count: 8, sizes: {n: 1, k: [2, 4], d: 2}, generator: "generators.py:near_ties"}
  - {name: Manhattan at the bounds, group: large, large: true, count: 3, sizes: {k: [4, 100], d: [2, 64]}, generator: "generators.py:large_manhattan"}
  - {name: cosine at the bounds, group: large, large: true, count: 3, sizes: {k: [4, 100], d: [2, 64]}, generator: "generators.py:large_cosine"}

mistakes:
  - like: mistakes/euclidean.py
    hint: The Manhattan branch computes Euclidean distance. Add up the absolute differences, with no squares.
  - like: mistakes/least_similar.py
    hint: This picks the widest angle. The fraction is a similarity, and the distance is 1 minus it.
  - like: mistakes/dot_product_only.py
    hint: Long centroids win too often. Divide the dot product by both lengths.
  - like: mistakes/absolute_cosine.py
    hint: Opposite directions count as near. Keep the sign of the dot product.
  - like: mistakes/last_tie_wins.py
    hint: "Two centroids are equally near. A tie goes to the smaller index: look for <= where < is meant."
  - like: mistakes/zeros_never_win.py
    hint: A centroid of zeros is never chosen. Its cosine distance is 1, so it beats any centroid at an obtuse angle.
  - like: mistakes/zeros_always_win.py
    hint: A centroid of zeros takes every point. Its cosine distance is 1, not 0 or the NaN that 0 / 0 gives in numpy.
  - like: mistakes/epsilon_in_lengths.py
    hint: Short rows lose their direction. Add no epsilon to the lengths, and test for a length of exactly 0.
