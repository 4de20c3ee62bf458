format: 1
title: A table of clusters
function: cluster_summary
topic: classic ML
difficulty: medium
order: 170
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
packages: [pandas]
hints:
  - You can build a list of rows in a plain loop, and pass it to `pd.DataFrame` with `columns=`.
  - With `groupby`, subtract `transform("mean")` from the points to get each one's offset from its centroid.
  - "`groupby` leaves out empty clusters. Bring them back with `reindex(range(k))`, and fill in only the columns that should be 0."

limits: {time_ms: 1000}
sizes: {n: [1, 1000], k: [1, 20], d: [1, 5]}
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -100, max: 100}
  labels: {type: "list[int]", shape: [n], min: 0, max: k - 1}
  k: int
# The tolerance allows for the square root of a rounding error, where a radius is 0.
compare: {tolerance: {absolute: 1e-5}, ignore: [dtypes]}

groups: {examples: 5, basics: 45, empty clusters: 30, large: 20}

cases:
  - {name: two clusters, group: examples, visible: true, args: [[[0, 0], [9, 1], [6, 8], [9, 3]], [0, 1, 0, 1], 2]}
  - {name: an empty cluster and a lone point, group: examples, visible: true, args: [[[7], [0], [1], [5]], [2, 0, 0, 0], 3]}

  - {name: one point, group: basics, args: [[[3, -4]], [0], 1]}
  - {name: repeated points, group: basics, args: [[[1], [1], [7]], [0, 0, 0], 1]}
  - {name: equal points with fractions, group: basics, args: [[[99.9, 0.1], [99.9, 0.1], [99.9, 0.1]], [0, 0, 0], 1]}
  - {name: labels in falling order, group: basics, args: [[[1], [2], [4], [9]], [2, 2, 1, 0], 3]}
  - {name: a point nearer to another cluster, group: basics, args: [[[-100], [99], [100]], [0, 0, 1], 2]}

  - {name: the first cluster is empty, group: empty clusters, args: [[[1, 2], [3, 6]], [1, 1], 2]}
  - {name: the last clusters are empty, group: empty clusters, args: [[[5]], [0], 3]}

random:
  - {name: whole numbers, group: basics, count: 12, sizes: &few {n: [3, 10], k: [1, 3], d: [1, 3]}, values: {type: int}, filter: &full "filters.py:has_no_empty_cluster"}
  - {name: decimals, group: basics, count: 12, sizes: *few, values: {type: float}, filter: *full}
  - {name: few points, group: empty clusters, count: 12, sizes: {n: [1, 6], k: [2, 6]}, filter: "filters.py:has_an_empty_cluster"}
  - {name: at the bounds, group: large, large: true, count: 3}

mistakes:
  - like: mistakes/drops_empty_clusters.py
    hint: An empty cluster has no row. The table needs all k rows, from 0 to k - 1.
  - like: mistakes/k_from_labels.py
    hint: The empty clusters at the end have no rows. Use k, and not the greatest label.
  - like: mistakes/fills_with_zeros.py
    hint: An empty cluster has no centroid and no radius. Leave those as NaN.
  - like: mistakes/squared_radius.py
    hint: The radius is a squared distance. Take its square root.
  - like: mistakes/mean_of_squares.py
    hint: The wcss column holds the mean of the squared distances. It should hold their sum.
  - like: mistakes/share_in_percent.py
    hint: The share is a percentage. It should be a fraction, from 0 to 1.
