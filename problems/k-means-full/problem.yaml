format: 1
title: K-means from start to finish
function: k_means
topic: classic ML
difficulty: medium
order: 40
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Write the two steps as functions of their own. The update needs the old centroids, for the empty clusters.
  - Build a new list of centroids in each iteration, so that you can compare it with the old one by `==`.
  - After the loop, assign the points once more. The last update may have moved the centroids.

limits: {time_ms: 300}
sizes: {n: [1, 500], k: [1, 30], d: [1, 16]}
constraints: [n * k <= 1500]
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -1000, max: 1000}
  centroids: {type: "list[list[int | float]]", shape: [k, d], min: -1000, max: 1000}
  max_iterations: {type: int, min: 0, max: 1000000}
returns: tuple[list[list[float]], list[int]]
compare: {tolerance: {absolute: 1e-9}}
filter: fairness.py
complexity:
  time: n * k * d  # Of one iteration.
  memory: (n + k) * d
  generator: "generators.py:two_iterations"

groups: {examples: 5, convergence: 25, the cap: 20, empty clusters: 10, ties: 10, numeric: 15, large: 15}

cases:
  - name: the centroids settle
    group: examples
    visible: true
    args: [[[0], [2], [9], [12]], [[0], [3]], 10]
    expect_literal: "([[1.0], [10.5]], [0, 0, 1, 1])"
  - name: the cap ends the run
    group: examples
    visible: true
    args: [[[0], [2], [9], [13]], [[0], [3]], 1]
    expect_literal: "([[0.0], [8.0]], [0, 0, 1, 1])"
  - name: a tie and an empty cluster
    group: examples
    visible: true
    args: [[[1, 1], [1, 4]], [[0, 2], [2, 2]], 1]
    expect_literal: "([[1.0, 2.5], [2.0, 2.0]], [1, 0])"

  - {name: one point, group: convergence, args: [[[3, -4]], [[0, 0]], 5], expect_literal: "([[3.0, -4.0]], [0])"}
  - {name: one centroid, group: convergence, args: [[[0], [1], [8]], [[5]], 5], expect_literal: "([[3.0]], [0, 0, 0])"}
  - {name: settled from the start, group: convergence, args: [[[0], [2], [8], [10]], [[9], [1]], 5], expect_literal: "([[9.0], [1.0]], [1, 1, 0, 0])"}
  - {name: repeated points, group: convergence, args: [[[1], [1], [7]], [[0]], 5], expect_literal: "([[3.0]], [0, 0, 0])"}
  - {name: a poor local minimum, group: convergence, args: [[[0, 0], [0, 2], [10, 0], [10, 2]], [[4, 0], [4, 2]], 9], expect_literal: "([[5.0, 0.0], [5.0, 2.0]], [0, 1, 0, 1])"}
  - {name: one centroid rests while another moves, group: convergence, args: [[[0], [2], [9], [12], [50], [52]], [[0], [3], [51]], 9], expect_literal: "([[1.0], [10.5], [51.0]], [0, 0, 1, 1, 2, 2])"}
  - {name: only the last coordinate moves, group: convergence, args: [[[1, 1, 0], [1, 1, 2], [1, 1, 9], [1, 1, 12]], [[1, 1, 0], [1, 1, 3]], 9], expect_literal: "([[1.0, 1.0, 1.0], [1.0, 1.0, 10.5]], [0, 0, 1, 1])"}
  - {name: moves that cancel, group: convergence, args: [[[0, 0], [2, -2], [9, -9], [13, -13]], [[0, 0], [3, -3]], 9], expect_literal: "([[1.0, -1.0], [11.0, -11.0]], [0, 0, 1, 1])"}
  - {name: the run stops long before the cap, group: convergence, args: [[[0], [2], [10], [12]], [[0], [11]], 1000000], expect_literal: "([[1.0], [11.0]], [0, 0, 1, 1])"}

  - {name: no iterations, group: the cap, args: [[[0], [7]], [[9], [1]], 0], expect_literal: "([[9.0], [1.0]], [1, 0])"}
  - {name: one iteration short, group: the cap, args: [[[0], [2], [5], [9], [21]], [[0], [3]], 2], expect_literal: "([[1.0], [11.666666666666666]], [0, 0, 0, 1, 1])"}

  - {name: a centroid that never has a point, group: empty clusters, args: [[[1], [3]], [[50], [4]], 5], expect_literal: "([[50.0], [2.0]], [1, 1])"}
  - {name: more centroids than points, group: empty clusters, args: [[[6, 6]], [[1, 1], [6, 5], [9, 9]], 5], expect_literal: "([[1.0, 1.0], [6.0, 6.0], [9.0, 9.0]], [1])"}
  - {name: an empty cluster gains a point, group: empty clusters, args: [[[4], [20]], [[5], [1]], 5], expect_literal: "([[20.0], [4.0]], [1, 0])"}
  - {name: a cluster empties after it moves, group: empty clusters, args: [[[2], [3], [9], [10]], [[0], [5], [14]], 5], expect_literal: "([[2.5], [6.0], [9.5]], [0, 0, 2, 2])"}

  - {name: a tie at the start, group: ties, args: [[[0], [4], [8]], [[7], [1]], 5], expect_literal: "([[6.0], [0.0]], [1, 0, 0])"}
  - {name: equal centroids, group: ties, args: [[[1], [3]], [[2], [2]], 5], expect_literal: "([[2.0], [2.0]], [0, 0])"}
  - {name: a tie takes a point from its cluster, group: ties, args: [[[0], [2], [6]], [[0], [3]], 5], expect_literal: "([[1.0], [6.0]], [0, 0, 1])"}
  - {name: a tie in the returned assignments, group: ties, args: [[[0], [2], [6]], [[0], [3]], 1], expect_literal: "([[0.0], [4.0]], [0, 0, 1])"}

  - {name: whole inputs and fractional means, group: numeric, args: [[[0], [-1], [-1]], [[4]], 5], expect_literal: "([[-0.6666666666666666]], [0, 0, 0])"}
  - {name: opposite ends of the range, group: numeric, args: [[[1000], [999]], [[-1000], [-999]], 5], expect_literal: "([[-1000.0], [999.5]], [1, 1])"}
  - {name: a tiny scale, group: numeric, args: [[[0], [5e-31], [2e-30], [5e-30], [9e-30], [22e-30]], [[-1e-30], [3e-30]], 9], expect_literal: "([[1.875e-30], [15.5e-30]], [0, 0, 0, 0, 1, 1])"}

random:
  - name: whole numbers
    group: convergence
    count: 20
    sizes: {n: [4, 12], k: [2, 3], d: [1, 3]}
    generator: &whole "generators.py:whole_numbers"
    filter: &plain fairness.py:has_no_tie_or_empty_cluster  # So that each rule costs its own group.
  - {name: many iterations, group: convergence, count: 3, sizes: {n: [50, 60], k: 4, d: [1, 2]}, generator: "generators.py:slow_line", filter: *plain}
  - {name: a low cap, group: the cap, count: 25, sizes: {n: [6, 12], k: [2, 3], d: [1, 2]}, generator: "generators.py:low_cap", filter: *plain}
  - name: few points
    group: empty clusters
    count: 15
    sizes: {n: [1, 5], k: [3, 6], d: [1, 3]}
    generator: *whole
    filter: fairness.py:has_no_tie
  - {name: a small grid, group: ties, count: 20, sizes: {n: [2, 5], k: [2, 4], d: [1, 2]}, generator: "generators.py:grid", filter: "fairness.py:has_a_tie"}
  - {name: tiny scales, group: numeric, count: 10, sizes: &few {n: [10, 14], k: [2, 3], d: [1, 2]}, generator: "generators.py:tiny", filter: *plain}
  - {name: small moves far from the origin, group: numeric, count: 10, sizes: *few, generator: "generators.py:far_away", filter: *plain}
  - {name: at the bounds, group: large, large: true, count: 3, generator: "generators.py:cloud"}

mistakes:
  - like: mistakes/one_iteration.py
    hint: The run ends after one iteration. If you do loop, check that the old centroids are a copy, and not the very lists that you update.
  - like: mistakes/ignores_the_cap.py
    hint: The run goes on until the centroids settle. Stop after max_iterations updates, even if they still move.
  - like: mistakes/one_too_many.py
    hint: There is one iteration too many. Update the centroids at most max_iterations times.
  - like: mistakes/one_too_few.py
    hint: There is one iteration too few. If the centroids still move, return them as they are after update number max_iterations.
  - like: mistakes/stale_assignments.py
    hint: The assignments are from before the last update. Assign the points once more, to the centroids that you return.
  - like: mistakes/empty_goes_to_zero.py
    hint: The centroid of an empty cluster jumps to the origin. Here it stays where it is.
  - like: mistakes/last_tie_wins.py
    hint: "Two centroids are equally near. A tie goes to the smaller index: look for <= where < is meant."
  - like: mistakes/stops_when_close.py
    hint: &exactly The run stops while the centroids still move a little. Compare them exactly, with no tolerance and no allclose.
  - like: mistakes/stops_below_a_tolerance.py
    hint: *exactly
  - like: mistakes/stops_when_one_rests.py
    hint: The run stops as soon as one centroid rests. Go on until none of them moves.
  - like: mistakes/integer_centroids.py
    hint: The means lose their fractions when the first centroids are integers. Store them in an array of floats.
