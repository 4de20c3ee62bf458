format: 1
title: K-means assignment step
function: k_means_assignment
topic: classic ML
difficulty: easy
order: 10
statement: statement.md
theory: theory.md
starter: starter.py
picture: picture.py
reference: reference.py
hints:
  - Pair a point's coordinates with a centroid's by `zip(point, centroid)`, and add up the squared differences.
  - Go through the centroids in order, and replace the best so far only on a strictly smaller distance.

limits: {time_ms: 300}
sizes: {n: [1, 2000], k: [1, 300], d: [1, 64]}
constraints: [n * k <= 10000, n * k * d <= 100000]
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -1e6, max: 1e6}
  centroids: {type: "list[list[int | float]]", shape: [k, d], min: -1e6, max: 1e6}
returns: list[int]
filter: fairness.py
complexity: {time: n * k * d, memory: (n + k) * d}

groups: {examples: 5, basics: 25, ties: 20, dimensions: 15, numeric: 15, large: 20}

cases:
  - name: two clusters
    group: examples
    visible: true
    args: [[[1, 2], [2, 1], [4, 5], [5, 4]], [[1, 1], [5, 5]]]
    expect: [0, 0, 1, 1]
  - name: a tie goes to the smaller index
    group: examples
    visible: true
    args: [[[0], [3]], [[5], [1], [-1]]]
    expect: [1, 0]
  - name: three dimensions
    group: examples
    visible: true
    args: [[[0.5, 0.5, 4.0], [0.5, 0.5, -4.0]], [[0, 0, -3], [9, 9, 9], [0, 0, 3]]]
    expect: [2, 0]

  - {name: one point and one centroid, group: basics, args: [[[3, -4]], [[0, 0]]], expect: [0]}
  - {name: one centroid, group: basics, args: [[[1], [-2], [7]], [[4]]], expect: [0, 0, 0]}
  - {name: more centroids than points, group: basics, args: [[[6, 6]], [[0, 0], [9, 9], [6, 5], [3, 3]]], expect: [2]}
  - {name: points on the centroids, group: basics, args: [[[2, 2], [0, 0], [1, 1]], [[0, 0], [1, 1], [2, 2]]], expect: [2, 0, 1]}
  - {name: repeated points, group: basics, args: [[[9, 9], [0, 1], [9, 9], [0, 1]], [[0, 0], [8, 8]]], expect: [1, 0, 1, 0]}
  - {name: squares and not absolute values, group: basics, args: [[[0, 0]], [[3, 0], [2, 2]]], expect: [1]}
  - {name: the sum and not the largest term, group: basics, args: [[[0, 0]], [[3, 3], [4, 0]]], expect: [1]}
  - {name: negative coordinates, group: basics, args: [[[-3, -3], [3, 3]], [[3, 2], [-3, -2]]], expect: [1, 0]}
  - {name: nearer after farther, group: basics, args: [[[0]], [[5], [9], [2], [7], [1], [3]]], expect: [4]}

  - {name: a tie in the middle, group: ties, args: [[[0, 0]], [[9, 9], [0, 5], [3, 4], [-5, 0]]], expect: [1]}
  - {name: equal centroids, group: ties, args: [[[1, 1], [7, 7]], [[8, 8], [0, 0], [0, 0], [8, 8]]], expect: [1, 0]}
  - {name: a centroid after equal ones, group: ties, args: [[[5]], [[0], [0], [5]]], expect: [2]}
  - {name: a tie at distance zero, group: ties, args: [[[2.5]], [[0.0], [2.5], [2.5]]], expect: [1]}
  - {name: ties on either side, group: ties, args: [[[1], [-1]], [[2], [-2], [0]]], expect: [0, 1]}

  - {name: one dimension, group: dimensions, args: [[[-5], [0.25], [8]], [[7], [-4], [0]]], expect: [1, 2, 0]}
  - {name: the third coordinate decides, group: dimensions, args: [[[1, 1, 9]], [[1, 1, 0], [2, 2, 9]]], expect: [1]}
  - {name: as many points as centroids and dimensions, group: dimensions, args: [[[0, 9, 0], [0, 0, 9], [9, 0, 0]], [[8, 1, 0], [0, 8, 1], [1, 0, 8]]], expect: [1, 2, 0]}

  - {name: whole points and fractional centroids, group: numeric, args: [[[0], [1]], [[0.75], [-0.25], [1.125]]], expect: [1, 2]}
  - {name: fractional points and whole centroids, group: numeric, args: [[[0.75], [-0.75]], [[0], [1], [-1]]], expect: [1, 2]}
  - {name: opposite ends of the range, group: numeric, args: [[[-1000000], [1000000]], [[1000000], [999999], [-1000000]]], expect: [2, 0]}
  - {name: every centroid is far, group: numeric, args: [[[-1000000, -1000000]], [[1000000, 1000000], [1000000, 999999]]], expect: [1]}
  - {name: nearer by one in a trillion, group: numeric, args: [[[0, 0]], [[1000000, 1], [1000000, 0]]], expect: [1]}
  - {name: a square past 32 bits, group: numeric, args: [[[0]], [[65536], [1]]], expect: [1]}
  - {name: a tiny scale, group: numeric, args: [[[1e-30], [4e-30]], [[5e-30], [0.0]]], expect: [1, 0]}

random:
  - name: whole numbers
    group: basics
    count: 45
    sizes: {k: [2, 8], d: 2}
    values: {type: int, min: -20, max: 20}
    filter: &no_ties fairness.py:has_no_tie  # So that a wrong tie rule costs the ties alone.
  - {name: decimals, group: basics, count: 35, sizes: {d: 2}, values: {type: float, min: -10, max: 10}, filter: *no_ties}
  - {name: a small grid, group: ties, count: 40, sizes: {k: [2, 6], d: [1, 2]}, values: {type: int, min: -2, max: 2}, filter: &fair_ties "fairness.py:survives_any_formula"}
  - {name: planted ties, group: ties, count: 12, sizes: {k: [3, 8], d: [1, 4]}, generator: "generators.py:ties", filter: *fair_ties}
  - {name: many tied centroids, group: ties, count: 8, sizes: {k: [17, 80], d: [1, 3]}, generator: "generators.py:ties", filter: *fair_ties}
  - {name: a large grid, group: ties, count: 1, sizes: {n: 200, k: 20, d: 1}, values: {type: int, min: -30, max: 30}}
  - {name: any dimension, group: dimensions, count: 30, sizes: {n: [1, 5], k: [2, 5]}, values: {type: int, min: -9, max: 9}, filter: *no_ties}
  - {name: one coordinate decides, group: dimensions, count: 8, sizes: {k: [2, 4], d: [9, 64]}, generator: "generators.py:one_coordinate"}
  - {name: each of 64 coordinates counts, group: dimensions, count: 1, sizes: {n: 64, k: 2, d: 64}, generator: "generators.py:one_coordinate"}
  - name: mixed types
    group: numeric
    count: 15
    sizes: {k: [2, 6], d: [1, 2]}
    arguments: {points: {type: int, min: -2, max: 2}, centroids: {type: float, min: -2, max: 2}}
    filter: *no_ties
  - {name: the whole range, group: numeric, count: 20, sizes: {k: [2, 5], d: [1, 4]}, values: {type: int}, filter: *no_ties}
  - {name: tiny scales, group: numeric, count: 15, sizes: {k: [2, 5], d: [1, 2]}, values: {type: float, min: -1e-12, max: 1e-12}, filter: *no_ties}
  - {name: near ties, group: numeric, count: 12, sizes: {n: 1, k: [2, 5], d: [1, 3]}, generator: "generators.py:near_ties"}
  - {name: the greatest distances, group: numeric, count: 4, sizes: {n: [1, 2], k: [3, 5], d: 64}, generator: "generators.py:far_corners"}
  - {name: at the bounds, group: large, large: true, count: 3, generator: "generators.py:clusters"}

mistakes:
  - like: mistakes/last_tie_wins.py
    hint: "Two centroids are equally near. A tie goes to the smaller index: look for <= where < is meant."
  - like: mistakes/counts_from_one.py
    hint: Every index is one too high. Centroids are counted from 0.
  - like: mistakes/manhattan.py
    hint: This is Manhattan distance. Square each difference, in place of taking its absolute value.
  - like: mistakes/squares_the_sum.py
    hint: The differences cancel each other out. Square each one before adding them up.
  - like: mistakes/farthest.py
    hint: This picks the farthest centroid. Keep the smallest distance.
  - like: mistakes/ties_by_coordinates.py
    hint: A tie is being settled by the centroids' coordinates. Settle it by the smaller index.
  - like: mistakes/two_coordinates.py
    hint: Only the first two coordinates are used. A point can have any number of them.
  - like: mistakes/truncates.py
    hint: The coordinates are being cut to integers. Keep their fractions.
  - like: mistakes/centroids_take_the_points_type.py
    hint: The centroids lose their fractions when the points are integers. Compute with floats.
  - like: mistakes/small_infinity.py
    hint: &small_start The starting distance is too small, and every centroid is farther than it. Start from float("inf").
  - like: mistakes/starts_at_a_million.py
    hint: *small_start
  - like: mistakes/single_precision.py
    hint: Distances that differ only slightly are taken as equal. Use 64-bit floats.
  - like: mistakes/rounds_distances.py
    hint: Small distances are taken as equal. Compare them as they are, with no rounding and no epsilon.
  - like: mistakes/unstable_sort.py  # Last, since it is the only one that needs numpy.
    hint: "`argsort` may put equal distances in any order, but a tie goes to the smaller index. Use `argmin`."
