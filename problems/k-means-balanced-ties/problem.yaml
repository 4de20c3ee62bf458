format: 1
title: K-means with balanced ties
function: k_means_balanced_assignment
topic: classic ML
difficulty: medium
order: 70
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Keep a list of k sizes, and add 1 to the chosen cluster's size after every point.
  - Python compares tuples item by item. The three rules pick the smallest `(distance, size, index)`.

limits: {time_ms: 300}
sizes: {n: [1, 2000], k: [1, 100], d: [1, 32]}
constraints: [n * k <= 8000, n * k * d <= 64000]
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -1e6, max: 1e6}
  centroids: {type: "list[list[int | float]]", shape: [k, d], min: -1e6, max: 1e6}
returns: list[int]
filter: fairness.py
complexity: {time: n * k * d, memory: (n + k) * d, generator: "generators.py:grid"}

groups: {examples: 5, no ties: 10, ties: 30, wide ties: 20, numeric: 15, large: 20}

cases:
  - name: tied points take turns
    group: examples
    visible: true
    args: [[[1], [1], [1]], [[0], [2]]]
    expect: [0, 1, 0]
  - name: untied points count too
    group: examples
    visible: true
    args: [[[0, 0], [0, 1], [2, 0], [2, 6]], [[0, 0], [4, 0]]]
    expect: [0, 0, 1, 1]
  - name: later points do not count
    group: examples
    visible: true
    args: [[[1], [0], [0]], [[0], [2], [9]]]
    expect: [0, 0, 0]

  - {name: one point and one centroid, group: no ties, args: [[[3, -4]], [[0, 0]]], expect: [0]}
  - {name: distance comes before size, group: no ties, args: [[[4], [4], [4], [3]], [[0], [5]]], expect: [1, 1, 1, 1]}
  - {name: squares and not absolute values, group: no ties, args: [[[0, 0]], [[3, 0], [2, 2]]], expect: [1]}
  - {name: only the farther centroids tie, group: no ties, args: [[[0], [0]], [[5], [-5], [1]]], expect: [2, 2]}

  - {name: equal sizes go by index, group: ties, args: [[[0]], [[9], [1], [-1]]], expect: [1]}
  - {name: equal centroids share their points, group: ties, args: [[[1], [2], [3], [4]], [[2], [2]]], expect: [0, 1, 0, 1]}
  - {name: the smallest cluster is not in the tie, group: ties, args: [[[0], [0], [2], [1]], [[9], [0], [2]]], expect: [1, 1, 2, 2]}
  - {name: the smaller cluster catches up, group: ties, args: [[[2], [2], [1], [1], [1], [1]], [[0], [2]]], expect: [1, 1, 0, 0, 0, 1]}
  - {name: sizes carry over between pairs, group: ties, args: [[[1], [1], [3], [3]], [[0], [2], [4]]], expect: [0, 1, 2, 1]}

  - {name: the third is smallest, group: wide ties, args: [[[1, 0], [0, 1], [0, 0]], [[1, 0], [0, 1], [-1, 0]]], expect: [0, 1, 2]}
  - {name: the middle one is smallest, group: wide ties, args: [[[5, 0], [5, 0], [0, 5], [0, 0]], [[5, 0], [3, 4], [0, 5]]], expect: [0, 0, 2, 1]}
  - {name: everything in one place, group: wide ties, args: [[[7], [7], [7], [7]], [[7], [7], [7]]], expect: [0, 1, 2, 0]}

  - {name: whole points and fractional centroids, group: numeric, args: [[[0], [0], [0]], [[0.75], [0.5], [-0.5]]], expect: [1, 2, 1]}
  - {name: one in a trillion is not a tie, group: numeric, args: [[[0, 0], [0, 0]], [[1000000, 1], [1000000, 0]]], expect: [1, 1]}
  - {name: a tie across the whole range, group: numeric, args: [[[-1000000], [-1000000]], [[1000000], [1000000]]], expect: [0, 1]}
  - {name: the other way round, group: numeric, args: [[[1000000], [1000000]], [[-999999], [-1000000]]], expect: [0, 0]}

random:
  - {name: decimals, group: no ties, count: 20, sizes: {k: [2, 6], d: [1, 4]}, values: {type: float, min: -10, max: 10}, filter: "fairness.py:has_no_tie"}
  - {name: halfway points, group: ties, count: 40, sizes: {n: [3, 10], k: [2, 4], d: [1, 3]}, generator: "generators.py:grid"}
  - {name: stars, group: wide ties, count: 25, sizes: {n: [4, 12], k: [3, 6], d: [2, 4]}, generator: "generators.py:star"}
  - {name: tiny and huge scales, group: numeric, count: 14, sizes: {n: [4, 8], k: [2, 4], d: [1, 2]}, generator: "generators.py:scaled_grid"}
  - {name: near ties, group: numeric, count: 8, sizes: {n: [2, 4], k: [2, 4], d: [1, 3]}, generator: "generators.py:near_ties"}
  - {name: at the bounds, group: large, large: true, count: 3, sizes: {k: [4, 100]}, generator: "generators.py:grid"}
  - {name: a large star, group: large, count: 1, sizes: {n: 200, k: 40, d: 4}, generator: "generators.py:star"}

mistakes:
  - like: mistakes/ignores_sizes.py
    hint: Every tie goes to the smallest index. Compare the sizes first, and update them after each point.
  - like: mistakes/counts_only_ties.py
    hint: The sizes grow only on a tie. Every point counts towards the cluster that it joins.
  - like: mistakes/counts_later_points.py
    hint: The sizes include points that come later. Settle each tie when you reach it, in one pass.
  - like: mistakes/larger_cluster.py
    hint: A tied point joins the larger cluster. It should join the one with the fewest points.
  - like: mistakes/last_index_wins.py
    hint: When distances and sizes are both equal, the last index wins. Take the smallest index.
  - like: mistakes/only_two_tied.py
    hint: Only two of the tied centroids are compared. Three or more can be equally near.
  - like: mistakes/close_is_tied.py
    hint: Distances that are only close are taken as a tie. Compare them with ==, with no tolerance.
