format: 1
title: Soft k-means assignment
function: k_means_soft_assignment
topic: classic ML
difficulty: medium
order: 80
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Work on one point at a time. Compute its k weights, then divide each by their total.
  - Multiplying all of a point's weights by one number does not change its probabilities.
  - Subtract the point's smallest squared distance from each of its squared distances, before calling `exp`.

limits: {time_ms: 300}
sizes: {n: [1, 1000], k: [1, 100], d: [1, 32]}
constraints: [n * k <= 4000, n * k * d <= 40000]
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -1e6, max: 1e6}
  centroids: {type: "list[list[int | float]]", shape: [k, d], min: -1e6, max: 1e6}
  sigma: {type: "int | float", min: 1e-6, max: 1e6}
returns: list[list[float]]
compare: {tolerance: {relative: 1e-6, absolute: 1e-9}}
filter: fairness.py
complexity: {time: n * k * d, memory: n * k + (n + k) * d, generator: "generators.py:near"}

groups: {examples: 5, basics: 30, far points: 30, numeric: 15, large: 20}

cases:
  - name: on a centroid and halfway
    group: examples
    visible: true
    args: [[[0], [1]], [[0], [2]], 1]
    expect: [[0.880797078, 0.119202922], [0.5, 0.5]]
  - name: a wider sigma
    group: examples
    visible: true
    args: [[[0, 0]], [[0, 0], [2, 2], [-2, 2]], 2]
    expect: [[0.576116885, 0.211941558, 0.211941558]]
  - name: a far point
    group: examples
    visible: true
    args: [[[100, 0]], [[0, 0], [0, 2]], 1]
    expect: [[0.880797078, 0.119202922]]

  - {name: one centroid, group: basics, args: [[[3, -4], [0, 0]], [[0, 0]], 2.5], expect: [[1.0], [1.0]]}
  - {name: repeated centroids, group: basics, args: [[[1]], [[0], [0], [2], [0]], 0.5], expect: [[0.25, 0.25, 0.25, 0.25]]}
  - {name: a small probability is kept, group: basics, args: [[[0]], [[0], [6]], 1], expect: [[0.99999998477, 1.52299795e-8]]}
  - {name: as many points as centroids, group: basics, args: [[[0], [0]], [[2], [0]], 1], expect: [[0.119202922, 0.880797078], [0.119202922, 0.880797078]]}

  - {name: far from the only centroid, group: far points, args: [[[1000000]], [[-1000000]], 1], expect: [[1.0]]}
  - {name: a far tie, group: far points, args: [[[0]], [[-500], [500], [900]], 1], expect: [[0.5, 0.5, 0.0]]}
  - {name: a near point and a far one, group: far points, args: [[[0, 0], [1000, 2]], [[0, 0], [0, 2]], 1], expect: [[0.880797078, 0.119202922], [0.119202922, 0.880797078]]}
  - {name: a near centroid and a far one, group: far points, args: [[[0]], [[1000], [0]], 1], expect: [[0.0, 1.0]]}

  - {name: the smallest sigma, group: numeric, args: [[[0]], [[0], [2e-6]], 1e-6], expect: [[0.880797078, 0.119202922]]}
  - {name: the largest sigma, group: numeric, args: [[[-1000000]], [[1000000], [-1000000]], 1000000], expect: [[0.119202922, 0.880797078]]}
  - {name: the largest exponents, group: numeric, args: [[[-1000000]], [[1000000], [999999]], 1e-6], expect: [[0.0, 1.0]]}
  - {name: far from the origin, group: numeric, args: [[[1000.1]], [[1000.1001], [1002.1]], 1]}

random:
  - {name: near points, group: basics, count: 40, sizes: {n: [1, 5], k: [2, 5], d: [1, 5]}, generator: "generators.py:near"}
  - {name: whole numbers, group: basics, count: 15, sizes: {n: [1, 4], k: [1, 4], d: [1, 3]}, values: {type: int, min: -4, max: 4}, arguments: {sigma: {type: int, min: 1, max: 5}}}
  - {name: one far point, group: far points, count: 25, sizes: {n: [1, 4], k: [2, 4], d: [1, 3]}, generator: "generators.py:far"}
  - {name: the edge of underflow, group: far points, count: 4, sizes: {n: [1, 2], k: [2, 3], d: 1}, generator: "generators.py:subnormal"}
  - {name: a small sigma, group: far points, count: 8, sizes: {n: [1, 4], k: [2, 4], d: [1, 3]}, generator: "generators.py:sharp"}
  - {name: tiny and huge scales, group: numeric, count: 12, sizes: {n: [1, 4], k: [2, 4], d: [1, 3]}, generator: "generators.py:scales"}
  - {name: at the bounds, group: large, large: true, count: 3, sizes: {k: [4, 100]}, generator: "generators.py:far"}

mistakes:
  - like: mistakes/underflows.py
    hint: All the weights of a far point underflow to 0. Subtract its smallest squared distance before calling exp.
  - like: mistakes/underflows_to_nan.py
    hint: All the weights of a far point underflow, and 0 / 0 is NaN. Subtract its smallest squared distance before calling exp.
  - like: mistakes/epsilon_in_total.py
    hint: An epsilon in the total swamps small weights. Remove it, and subtract each point's smallest squared distance before calling exp.
  - like: mistakes/uniform_when_far.py
    hint: A far point gets equal probabilities, but its nearer centroids are still likelier. Subtract its smallest squared distance before calling exp.
  - like: mistakes/nearest_when_far.py
    hint: A far point goes wholly to one centroid, but others can be almost as near. Subtract its smallest squared distance before calling exp.
  - like: mistakes/one_shift_for_all.py
    hint: One shift for the whole table still lets a far point underflow. Shift each point by its own smallest squared distance.
  - like: mistakes/no_factor_two.py
    hint: The probabilities are too sharp. Divide by 2 * sigma**2, and not by sigma**2.
  - like: mistakes/sigma_not_squared.py
    hint: Sigma is used as a variance. Square it.
  - like: mistakes/distance_not_squared.py
    hint: The exponent uses the distance. It needs the squared distance.
