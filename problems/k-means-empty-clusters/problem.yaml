format: 1
title: Reseeding empty clusters
function: k_means_reseed_empty
topic: classic ML
difficulty: medium
order: 90
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - A point's gap is a minimum over the centroids. The point to take has the maximum gap.
  - Copy the centroids first. Make each move in the copy, and measure the next gaps against the copy.

limits: {time_ms: 300}
sizes: {n: [1, 1000], k: [1, 20], d: [1, 32]}
constraints: [n * k * k <= 10000, n * k * k * d <= 80000]
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -1e6, max: 1e6}
  centroids: {type: "list[list[int | float]]", shape: [k, d], min: -1e6, max: 1e6}
  assignments: {type: "list[int]", shape: [n], min: 0, max: k - 1}
returns: list[list[int | float]]
arguments_unchanged: true
filter: fairness.py
complexity: {time: n * k * k * d, memory: (n + k) * d, generator: "generators.py:large"}

groups: {examples: 5, one empty: 25, several empty: 25, ties: 20, numeric: 10, large: 15}

cases:
  - name: one empty cluster
    group: examples
    visible: true
    args: [[[0, 0], [1, 0], [4, 3]], [[1, 1], [20, 20]], [0, 0, 0]]
    expect: [[1, 1], [4, 3]]
  - name: the first move changes the gaps
    group: examples
    visible: true
    args: [[[10], [9], [-5]], [[50], [0], [60]], [1, 1, 1]]
    expect: [[10], [0], [-5]]
  - name: a tie goes to the first point
    group: examples
    visible: true
    args: [[[0], [3], [-3]], [[0], [50]], [0, 0, 0]]
    expect: [[0], [3]]
  - name: the empty cluster's centroid counts too
    group: examples
    visible: true
    args: [[[9], [-4]], [[0], [10]], [0, 0]]
    expect: [[0], [-4]]

  - {name: a single cluster, group: one empty, args: [[[3, -4]], [[0, 0]], [0]], expect: [[0, 0]]}
  - {name: no cluster is empty, group: one empty, args: [[[1], [2], [9]], [[7], [0]], [0, 1, 1]], expect: [[7], [0]]}
  - {name: the first cluster is empty, group: one empty, args: [[[1], [5]], [[90], [0]], [1, 1]], expect: [[5], [0]]}
  - {name: the nearest centroid and not the total, group: one empty, args: [[[-2], [5], [11]], [[0], [10], [90]], [0, 0, 1]], expect: [[0], [10], [5]]}
  - {name: the nearest centroid and not the assigned one, group: one empty, args: [[[9], [3], [10]], [[0], [10], [90]], [0, 0, 1]], expect: [[0], [10], [3]]}
  - {name: squares and not absolute values, group: one empty, args: [[[2, 2], [3, 0]], [[0, 0], [50, 50]], [0, 0]], expect: [[0, 0], [3, 0]]}
  - {name: a cluster's only point is taken, group: one empty, args: [[[1], [30]], [[-90], [0], [20]], [1, 2]], expect: [[30], [0], [20]]}

  - {name: smallest index first, group: several empty, args: [[[-4], [9]], [[70], [50], [0]], [2, 2]], expect: [[9], [-4], [0]]}
  - {name: the old place stops counting, group: several empty, args: [[[10], [-6], [3]], [[0], [11], [90]], [0, 0, 0]], expect: [[0], [-6], [10]]}
  - {name: a centroid that waits still counts, group: several empty, args: [[[10], [-6], [3]], [[0], [90], [11]], [0, 0, 0]], expect: [[0], [-6], [3]]}
  - name: an order that a set does not keep
    group: several empty
    args: [[[-9], [-5], [2], [3], [4], [5], [6]], [[0], [70], [2], [3], [4], [5], [6], [0], [80]], [0, 7, 2, 3, 4, 5, 6]]
    expect: [[0], [-9], [2], [3], [4], [5], [6], [0], [-5]]
  - {name: more empty clusters than points, group: several empty, args: [[[4]], [[0], [7], [8], [9]], [0]], expect: [[0], [4], [4], [4]]}

  - {name: every gap is zero, group: ties, args: [[[5], [2]], [[2], [5], [9]], [1, 0]], expect: [[2], [5], [5]]}
  - {name: a point is taken twice, group: ties, args: [[[6], [0]], [[0], [50], [60]], [0, 0]], expect: [[0], [6], [6]]}
  - {name: first and not by coordinates, group: ties, args: [[[1, 1], [3, 4], [5, 0], [-5, 0]], [[0, 0], [50, 50]], [0, 0, 0, 0]], expect: [[0, 0], [3, 4]]}
  - {name: equal centroids, group: ties, args: [[[-2], [2]], [[0], [0], [0]], [0, 0]], expect: [[0], [-2], [2]]}

  - {name: whole centroids and fractional points, group: numeric, args: [[[0.25], [2.75]], [[0], [9]], [0, 0]], expect: [[0], [2.75]]}
  - {name: farther by one in a trillion, group: numeric, args: [[[1000000, 0], [1000000, 1]], [[0, 0], [-1000000, 0]], [0, 0]], expect: [[0, 0], [1000000, 1]]}
  - {name: opposite ends of the range, group: numeric, args: [[[999999], [1000000]], [[-1000000], [-1000000]], [0, 0]], expect: [[-1000000], [1000000]]}
  - {name: the other way round, group: numeric, args: [[[-999999], [-1000000]], [[1000000], [1000000]], [1, 1]], expect: [[-1000000], [1000000]]}

random:
  - name: one empty cluster
    group: one empty
    count: 35
    sizes: {n: [4, 8], k: [2, 4], d: [1, 4]}
    generator: generators.py:one_empty
    filter: &no_ties fairness.py:has_no_tie  # So that a wrong tie rule passes here.
  - {name: several empty clusters, group: several empty, count: 35, sizes: {n: [5, 9], k: [3, 5], d: [1, 3]}, generator: "generators.py:several_empty", filter: *no_ties}
  - {name: a small grid, group: ties, count: 25, sizes: {n: [2, 8], k: [2, 5], d: [1, 2]}, generator: "generators.py:grid"}
  - {name: tiny and huge scales, group: numeric, count: 12, sizes: {n: [4, 8], k: [2, 4], d: [1, 3]}, generator: "generators.py:scales", filter: *no_ties}
  - {name: at the bounds, group: large, large: true, count: 3, sizes: {k: [3, 20]}, generator: "generators.py:large"}

mistakes:
  - like: mistakes/same_point_for_all.py
    hint: Every empty cluster gets the same point. Measure the gaps again after each move, against the moved centroids.
  - like: mistakes/ranks_once.py
    hint: The points are ranked only once. Each move changes the gaps, so measure them again.
  - like: mistakes/assigned_centroid.py
    hint: A point's gap is measured to its assigned centroid. Measure it to the nearest of all the centroids.
  - like: mistakes/total_distance.py
    hint: The distances to the centroids are added up. A point's gap is the smallest of them.
  - like: mistakes/skips_empty_centroids.py
    hint: The centroids of empty clusters are left out of the gaps. Each counts where it stands until it moves.
  - like: mistakes/old_place_still_counts.py
    hint: A moved centroid still counts at its old place. A move can make a gap larger, so measure the gaps again.
  - like: mistakes/last_tie_wins.py
    hint: "Two points have the same gap. Take the first: look for >= where > is meant."
  - like: mistakes/misses_last_clusters.py
    hint: Empty clusters after the largest assigned index are missed. Take k from the length of centroids.
  - like: mistakes/integer_array.py
    hint: A point loses its fractions when the centroids are integers. Make the array with dtype=float.
  - like: mistakes/set_order.py
    hint: The empty clusters are taken out of order. A set has no order, so sort their indices.
  - like: mistakes/stays_when_gaps_are_zero.py
    hint: When every gap is 0, the centroid does not move. Start the largest gap below 0, so that the first point is taken.
