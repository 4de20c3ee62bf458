format: 1
title: K-means assignment with arrays
function: k_means_assign_arrays
topic: classic ML
difficulty: medium
order: 50
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Multiply out the squared distance. It has three terms, and only the dot product needs both a point and a centroid.
  - "`X @ M.T` holds every dot product, in a table of n rows and k columns."
  - "`(M * M).sum(axis=1)` broadcasts along the rows of that table, and `argmin(axis=1)` takes the first smallest entry of each."

limits: {time_ms: 300}
sizes: {n: [1, 1500], k: [1, 1500], d: [1, 400]}
arguments:
  X: {type: "ndarray[float]", shape: [n, d], min: -1e6, max: 1e6}
  M: {type: "ndarray[float]", shape: [k, d], min: -1e6, max: 1e6}
returns: ndarray[int]
filter: fairness.py
complexity: {time: n * k * d, memory: n * k + (n + k) * d}

groups: {examples: 5, basics: 15, shapes: 10, ties: 10, numeric: 10, large: 50}

cases:
  - name: two clusters
    group: examples
    visible: true
    args: [[[1.0, 2.0], [5.0, 4.0], [2.0, 1.0]], [[1.0, 1.0], [5.0, 5.0]]]
    expect_literal: np.array([0, 1, 0])
  - name: a tie goes to the smaller index
    group: examples
    visible: true
    args: [[[0.0], [4.0]], [[5.0], [1.0], [-1.0]]]
    expect_literal: np.array([1, 0])

  - {name: the nearest and not the best aligned, group: basics, args: [[[1.0, 1.0]], [[9.0, 9.0], [2.0, 0.0]]], expect: [1]}
  - {name: the dot product counts twice, group: basics, args: [[[3.0, 0.0]], [[1.0, 0.0], [4.0, 0.0]]], expect: [1]}
  - {name: squares and not absolute values, group: basics, args: [[[0.0, 0.0]], [[3.0, 0.0], [2.0, 2.0]]], expect: [1]}
  - {name: points on the centroids, group: basics, args: [[[2.0, 2.0], [0.0, 0.0], [-1.0, 1.0]], [[0.0, 0.0], [-1.0, 1.0], [2.0, 2.0]]], expect: [2, 0, 1]}

  - {name: one of everything, group: shapes, args: [[[3.0]], [[-4.0]]], expect: [0]}
  - {name: one point, group: shapes, args: [[[6.0, 6.0]], [[0.0, 0.0], [9.0, 9.0], [6.0, 5.0]]], expect: [2]}
  - {name: one centroid, group: shapes, args: [[[1.0, 0.0], [-2.0, 5.0], [7.0, 7.0]], [[4.0, 4.0]]], expect: [0, 0, 0]}
  - {name: square arrays, group: shapes, args: [[[0.0, 9.0, 0.0], [0.0, 0.0, 2.0], [5.0, 0.0, 0.0]], [[4.0, 1.0, 0.0], [0.0, 20.0, 1.0], [1.0, 0.0, 1.0]]], expect: [0, 2, 0]}

  - {name: a tie in the middle, group: ties, args: [[[0.0, 0.0]], [[9.0, 9.0], [0.0, 5.0], [3.0, 4.0], [-5.0, 0.0]]], expect: [1]}
  - {name: equal centroids, group: ties, args: [[[1.0], [7.0]], [[8.0], [0.0], [0.0], [8.0]]], expect: [1, 0]}
  - {name: a tie at distance zero, group: ties, args: [[[2.5]], [[0.0], [2.5], [2.5]]], expect: [1]}

  - {name: fractions, group: numeric, args: [[[0.75], [-0.75]], [[0.0], [0.875], [-0.5]]], expect: [1, 2]}
  - {name: nearer by one in a trillion, group: numeric, args: [[[0.0, 0.0]], [[1e6, 1.0], [1e6, 0.0]]], expect: [1]}
  - {name: opposite ends of the range, group: numeric, args: [[[-1e6], [1e6]], [[999999.0], [1e6], [-1e6]]], expect: [2, 1]}
  - {name: every centroid is far, group: numeric, args: [[[-1e6]], [[1e6], [999999.0]]], expect: [1]}
  - {name: a tiny scale, group: numeric, args: [[[1e-30], [4e-30]], [[5e-30], [0.0]]], expect: [1, 0]}

random:
  - name: whole numbers
    group: basics
    count: 30
    sizes: {k: [2, 8], d: [2, 3]}
    values: {min: -20, max: 20, step: 1}
    filter: &no_ties fairness.py:has_no_tie  # So that a wrong tie rule costs the ties alone.
  - {name: any shape, group: shapes, count: 25, values: {min: -9, max: 9, step: 0.25}, filter: *no_ties}
  - {name: a small grid, group: ties, count: 25, sizes: {k: [2, 8], d: [1, 2]}, values: {min: -2, max: 2, step: 1}}
  - {name: many tied centroids, group: ties, count: 10, sizes: {n: 6, k: [200, 300], d: 3}, values: {min: -3, max: 3, step: 1}}
  - name: centroids that float32 cannot tell apart
    group: numeric
    count: 20
    sizes: {k: [2, 5], d: [1, 3]}
    arguments: {X: {min: -9, max: 9}, M: {min: 1, max: 1.00000001}}
    filter: *no_ties
  - {name: far from the origin, group: numeric, count: 3, sizes: {k: [2, 5], d: [1, 3]}, values: {min: 999990, max: 1e6, step: 1}, filter: *no_ties}
  - {name: tiny scales, group: numeric, count: 10, sizes: {k: [2, 5], d: [1, 2]}, values: {min: -1e-12, max: 1e-12}, filter: *no_ties}
  # One case reaches all three bounds. It is 6 MB, so the others are thin.
  - {name: many points, group: large, count: 1, sizes: {n: 1500, k: 7, d: 3}, generator: generators.py}
  - {name: many centroids, group: large, count: 1, sizes: {n: 101, k: 1500, d: 4}, generator: generators.py}
  - {name: at the bounds, group: large, count: 1, sizes: {n: 1500, k: 1500, d: 400}, generator: generators.py}

mistakes:
  - like: mistakes/largest_dot_product.py
    hint: This picks the largest dot product, which favours centroids far from the origin. Add each centroid's squared norm.
  - like: mistakes/forgets_the_two.py
    hint: The dot product is subtracted once. Multiplying out the square gives it a factor of 2.
  - like: mistakes/wrong_sign.py
    hint: The dot product is added. Subtract it, twice.
  - like: mistakes/unsquared_norms.py
    hint: The norms are not squared. `np.linalg.norm` takes a root, so square it or use `(M * M).sum(axis=1)`.
  - like: mistakes/wrong_axis.py
    hint: This finds the nearest point for each centroid. Take argmin along the other axis.
  - like: mistakes/last_tie_wins.py
    hint: Two centroids are equally near. A tie goes to the smaller index, which is the one that argmin gives.
  - like: mistakes/single_precision.py
    hint: Distances that differ only slightly are mixed up. Keep the arrays in float64.
