format: 1
title: K-means++ seeding
function: k_means_plus_plus
topic: classic ML
difficulty: medium
order: 100
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Keep one number for each point, its squared distance to the nearest centroid so far. A new centroid can only lower it.
  - Add up the weights in order, and stop at the first point where the total exceeds `u * sum(weights)`.
  - The first draw, and a draw when every weight is 0, both pick `int(u * n)`.

limits: {time_ms: 300}
sizes: {n: [1, 2000], k: [1, 25], d: [1, 32]}
constraints: [k <= n, n * k * k <= 20000, n * k * k * d <= 100000]
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -1e6, max: 1e6}
  draws: {type: "list[float]", shape: [k], min: 0, max: 1}
returns: list[int]
filter: fairness.py
complexity: {time: n * k * d, memory: n * d, generator: "generators.py:blobs"}

groups: {examples: 5, basics: 30, boundaries: 15, repeats: 15, numeric: 15, large: 20}

cases:
  - name: four points on a line
    group: examples
    visible: true
    args: [[[0], [1], [3], [10]], [0.1, 0.2, 0.5]]
    expect: [0, 3, 2]
  - name: a running total must exceed the target
    group: examples
    visible: true
    args: [[[2, 0], [0, 0], [0, 2]], [0.5, 0.5]]
    expect: [1, 2]
  - name: every weight is 0
    group: examples
    visible: true
    args: [[[7, 7], [7, 7], [7, 7]], [0.9, 0.4]]
    expect: [2, 1]

  - {name: one point, group: basics, args: [[[3, -4]], [0.7]], expect: [0]}
  - {name: the first pick rounds down, group: basics, args: [[[0], [1], [2], [3]], [0.7]], expect: [2]}
  - {name: the first pick can be the last point, group: basics, args: [[[0], [1], [2]], [0.99]], expect: [2]}
  - {name: squares and not distances, group: basics, args: [[[0], [1], [3]], [0.1, 0.2]], expect: [0, 2]}
  - {name: not always the farthest, group: basics, args: [[[0], [1], [3]], [0.1, 0.05]], expect: [0, 1]}
  - {name: the nearest centroid and not the newest, group: basics, args: [[[0], [1], [7], [10]], [0.1, 0.9, 0.2]], expect: [0, 3, 2]}
  - {name: every point is picked, group: basics, args: [[[0], [4], [5]], [0.9, 0.3, 0.6]], expect: [2, 0, 1]}
  - {name: the third coordinate counts, group: basics, args: [[[0, 0, 0], [0, 0, 9], [1, 1, 0]], [0.1, 0.9]], expect: [0, 1]}

  - {name: a first draw of 0, group: boundaries, args: [[[5], [6], [7]], [0.0]], expect: [0]}
  - {name: a first draw between two points, group: boundaries, args: [[[5], [6], [7], [8]], [0.5]], expect: [2]}
  - {name: a draw of 0 skips picked points, group: boundaries, args: [[[0], [1], [5]], [0.0, 0.0, 0.0]], expect: [0, 1, 2]}
  - {name: a weight of 0 after the boundary, group: boundaries, args: [[[-1], [0], [0], [1]], [0.3, 0.5]], expect: [1, 3]}
  - {name: a draw near 1 skips a picked last point, group: boundaries, args: [[[0], [1], [5]], [0.999999, 0.999999]], expect: [2, 1]}

  - {name: a copy of a centroid has no weight, group: repeats, args: [[[1, 1], [1, 1], [4, 5]], [0.1, 0.1]], expect: [0, 2]}
  - {name: each copy has its own weight, group: repeats, args: [[[0], [2], [2], [2], [-2]], [0.1, 0.6]], expect: [0, 3]}
  - {name: the weights run out, group: repeats, args: [[[0], [0], [9], [9]], [0.3, 0.7, 0.1, 0.6]], expect: [1, 3, 0, 2]}
  - {name: an index repeats, group: repeats, args: [[[4], [4], [4]], [0.5, 0.5, 0.5]], expect: [1, 1, 1]}

  - {name: fractions, group: numeric, args: [[[0.25], [0.5], [0.75]], [0.1, 0.1]], expect: [0, 1]}
  - {name: a tiny scale, group: numeric, args: [[[0.0], [1e-30], [3e-30]], [0.1, 0.2]], expect: [0, 2]}
  - {name: opposite ends of the range, group: numeric, args: [[[-1000000], [0], [1000000]], [0.1, 0.21]], expect: [0, 2]}

random:
  - name: whole numbers
    group: basics
    count: 30
    sizes: {n: [3, 9], k: [2, 5], d: [1, 3]}
    arguments: {points: {type: int, min: -20, max: 20}}
    filter: &no_edge fairness.py:has_no_edge  # So that a wrong edge rule costs its own group alone.
  - {name: blobs, group: basics, count: 35, sizes: {n: [5, 12], k: [3, 6], d: [1, 5]}, generator: "generators.py:blobs"}
  - {name: draws on a running total, group: boundaries, count: 15, sizes: {n: [3, 8], k: [2, 3], d: [1, 3]}, generator: "generators.py:on_a_total"}
  - {name: few distinct points, group: repeats, count: 15, sizes: {n: [3, 9], k: [2, 5], d: [1, 2]}, generator: "generators.py:few_places"}
  - {name: the whole range, group: numeric, count: 8, sizes: {n: [3, 8], k: [2, 4]}, arguments: {points: {type: int}}, filter: *no_edge}
  - {name: tiny scales, group: numeric, count: 8, sizes: {n: [3, 8], k: [2, 4], d: [1, 2]}, arguments: {points: {type: float, min: -1e-12, max: 1e-12}}, filter: *no_edge}
  - {name: draws near a running total, group: numeric, count: 12, sizes: {n: [4, 8], k: 2, d: [1, 3]}, generator: "generators.py:near_a_total"}
  - {name: the most points, group: large, count: 1, sizes: {n: 2000, k: 3, d: 5}, generator: "generators.py:blobs"}
  - {name: the most dimensions, group: large, count: 2, sizes: {n: 120, k: 5, d: 32}, generator: "generators.py:blobs"}
  - {name: the most draws, group: large, count: 1, sizes: {n: 32, k: 25, d: 5}, generator: "generators.py:blobs"}

mistakes:
  - like: mistakes/plain_distance.py
    hint: The weights are plain distances. Use their squares.
  - like: mistakes/newest_centroid_only.py
    hint: The weights measure to the newest centroid only. Measure to the nearest of all those picked so far.
  - like: mistakes/farthest_point.py
    hint: This always takes the farthest point. Let the draw pick, with the squared distances as weights.
  - like: mistakes/reaches_the_target.py
    hint: A running total that only equals the target is being picked. It must be strictly greater, so use `>`, or `side="right"` in `searchsorted`.
  - like: mistakes/never_the_last_point.py
    hint: The first pick is `int(u * n)`. With `n - 1`, the last point can never come first.
  - like: mistakes/no_weight_left.py
    hint: When every point lies on a centroid, the weights are all 0. Then the draw picks `int(u * n)`.
