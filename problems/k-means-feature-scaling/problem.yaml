format: 1
title: Feature scaling
function: standardise
topic: classic ML
difficulty: easy
order: 120
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - "`zip(*X)` gives the columns. Standardise each one, then turn them back into rows the same way."
  - Decide whether a column is constant from its values, before any arithmetic. Compare its smallest with its largest.

limits: {time_ms: 300}
sizes: {n: [1, 2000], d: [1, 100]}
constraints: [n * d <= 6000]
arguments:
  X: {type: "list[list[int | float]]", shape: [n, d], min: -1e6, max: 1e6}
returns: list[list[float]]
compare: {tolerance: {relative: 0, absolute: 1e-6}}
filter: fairness.py
complexity: {time: n * d, memory: n * d, generator: "generators.py:decimals"}

groups: {examples: 5, basics: 30, constants: 15, inexact constants: 20, scales: 15, large: 15}

cases:
  - name: two features
    group: examples
    visible: true
    args: [[[20, 5000], [60, 1000]]]
    expect: [[-1.0, 1.0], [1.0, -1.0]]
  - name: a constant column
    group: examples
    visible: true
    args: [[[1, 7], [2, 7], [3, 7]]]
    expect: [[-1.2247449, 0.0], [0.0, 0.0], [1.2247449, 0.0]]
  - name: a constant column of 0.1
    group: examples
    visible: true
    args: [[[0.1], [0.1], [0.1]]]
    expect: [[0.0], [0.0], [0.0]]

  - {name: one column, group: basics, args: [[[0], [0], [5], [0], [0]]], expect: [[-0.5], [-0.5], [2.0], [-0.5], [-0.5]]}
  - {name: a mean of zero, group: basics, args: [[[-3, 0.5], [3, -0.5]]], expect: [[-1.0, 1.0], [1.0, -1.0]]}
  - {name: constant rows are not special, group: basics, args: [[[1, 1, 1], [2, 2, 2]]], expect: [[-1.0, -1.0, -1.0], [1.0, 1.0, 1.0]]}
  - {name: only the last value differs, group: basics, args: [[[4], [4], [4], [4], [3]]], expect: [[0.5], [0.5], [0.5], [0.5], [-2.0]]}

  - {name: one value, group: constants, args: [[[5]]], expect: [[0.0]]}
  - {name: one row, group: constants, args: [[[3, -0.1, 0]]], expect: [[0.0, 0.0, 0.0]]}
  - {name: a column of zeros, group: constants, args: [[[0, 1], [0, 3]]], expect: [[0.0, -1.0], [0.0, 1.0]]}
  - {name: an int and an equal float, group: constants, args: [[[-2], [-2.0]]], expect: [[0.0], [0.0]]}

  - {name: a large constant, group: inexact constants, args: [[[999999.7], [999999.7], [999999.7]]], expect: [[0.0], [0.0], [0.0]]}
  - {name: a negative constant, group: inexact constants, args: [[[-0.7], [-0.7], [-0.7]]], expect: [[0.0], [0.0], [0.0]]}

  - {name: tiny values that differ, group: scales, args: [[[1e-20], [3e-20]]], expect: [[-1.0], [1.0]]}
  - {name: both ends of the range, group: scales, args: [[[1000000, 1e-50], [-1000000, 3e-50]]], expect: [[1.0, -1.0], [-1.0, 1.0]]}
  - {name: the smallest spread, group: scales, args: [[[1000], [997.9]]], expect: [[1.0], [-1.0]]}

random:
  - {name: whole numbers, group: basics, count: 25, sizes: {n: [2, 8], d: [1, 3]}, values: {type: int, min: -20, max: 20}, filter: &varied "fairness.py:has_no_constant"}
  - {name: decimals, group: basics, count: 20, sizes: {n: [2, 8], d: [1, 4]}, generator: "generators.py:decimals", filter: *varied}
  - {name: whole constants, group: constants, count: 18, sizes: {n: [2, 6], d: [2, 4]}, generator: "generators.py:whole_constants"}
  - {name: constants whose mean rounds, group: inexact constants, count: 20, sizes: {n: [3, 12], d: [2, 4]}, generator: "generators.py:inexact_constants"}
  - {name: tiny columns, group: scales, count: 14, sizes: {n: [2, 6], d: [1, 3]}, generator: "generators.py:tiny"}
  - {name: far from zero, group: scales, count: 6, sizes: {n: [3, 8], d: [1, 3]}, generator: "generators.py:offset"}
  - {name: at the bounds, group: large, large: true, count: 2, sizes: {d: [3, 100]}, generator: "generators.py:inexact_constants"}
  - {name: large and far from zero, group: large, count: 1, sizes: {n: 2000, d: 2}, generator: "generators.py:offset"}

mistakes:
  - like: mistakes/sample_deviation.py
    hint: The variance is divided by n - 1. Divide it by n.
  - like: mistakes/divides_by_variance.py
    hint: This divides by the variance. Take its square root first.
  - like: mistakes/scales_rows.py
    hint: Each row is standardised. A feature is a column, so work down the columns.
  - like: mistakes/deviation_equals_zero.py
    hint: The computed deviation of a constant column such as 0.1 is not exactly 0. Test whether the values are all equal.
  - like: mistakes/fixed_threshold.py
    hint: A column of tiny values is taken as constant. Use no fixed threshold, and test whether the values are all equal.
  - like: mistakes/keeps_constants.py
    hint: A constant column keeps its values. It should become all zeros.
  - like: mistakes/no_constant_check.py
    hint: A constant column divides 0 by 0. Test whether its values are all equal, and give it zeros.
  - like: mistakes/small_threshold.py
    hint: No fixed threshold separates a large constant column from a tiny one that varies. Test whether the values are all equal.
  - like: mistakes/epsilon_in_deviation.py
    hint: An epsilon in the divisor distorts columns of tiny values. Remove it, and test whether the values are all equal.
