format: 1
title: The best of several starts
function: k_means_best_of
topic: classic ML
difficulty: hard
order: 140
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Write one function that runs k-means from one start, and returns its labels and its J.
  - Compute J once the labels stop changing. The centroids are then the means of their clusters.
  - Begin each run afresh, and keep the lowest J together with the labels that gave it.

limits: {time_ms: 300}
sizes: {n: [1, 300], k: [1, 8], s: [1, 10], d: [1, 8]}
constraints: [k <= n, n * k * s <= 1500]
arguments:
  points: {type: "list[list[int | float]]", shape: [n, d], min: -1000, max: 1000}
  starts: {type: "list[list[list[int | float]]]", shape: [s, k, d], min: -1000, max: 1000}
returns: list[int]
checker: checker.py
filter: fairness.py
complexity: {time: s * n * k * d, memory: (n + s * k) * d, generator: "generators.py:blobs"}

groups: {examples: 5, basics: 35, edges: 20, costs: 20, large: 20}

cases:
  - name: the second start ends better
    group: examples
    visible: true
    args: [[[0, 0], [0, 2], [10, 0], [10, 2]], [[[5, 0], [5, 2]], [[0, 0], [10, 0]]]]
    expect: [0, 0, 1, 1]
  - name: the first start ends better
    group: examples
    visible: true
    args: [[[0], [1], [10], [11], [20], [21]], [[[0], [10], [20]], [[0], [1], [15]]]]
    expect: [0, 0, 1, 1, 2, 2]

  - {name: the middle start ends best, group: basics, args: [[[0], [1], [10], [11], [20], [21]], [[[0], [1], [15]], [[0], [10], [20]], [[5], [20], [21]]]], expect: [0, 0, 1, 1, 2, 2]}
  - {name: the start that looks worse ends better, group: basics, args: [[[0, 0], [0, 2], [10, 0], [10, 2]], [[[5, 0], [5, 2]], [[-40, 1], [50, 1]]]], expect: [0, 0, 1, 1]}
  - {name: one start and several steps, group: basics, args: [[[0], [2], [3], [7], [20], [21]], [[[0], [1]]]], expect: [0, 0, 0, 0, 1, 1]}
  - name: a run of 20 steps
    group: basics
    args:
      - [[-964], [-836], [-774], [-635], [-496], [-396], [-331], [-301], [-288], [-261], [-221], [-193], [-171], [-144], [-132], [-100], [-75], [-43], [-24], [10], [68], [105], [449], [512], [700], [1000]]
      - [[[-964], [-103]]]
    expect: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]

  - {name: one point, group: edges, args: [[[3, -4]], [[[0, 0]]]], expect: [0]}
  - {name: one cluster, group: edges, args: [[[1], [5], [6]], [[[0]], [[9]]]], expect: [0, 0, 0]}
  - {name: the best J is 0, group: edges, args: [[[1], [1], [8], [8]], [[[4], [90]], [[0], [9]], [[-90], [4]]]], expect: [0, 0, 1, 1]}
  - {name: a cluster stays empty, group: edges, args: [[[1], [2], [8], [9]], [[[500], [5], [-500]], [[1], [500], [9]]]], expect: [0, 0, 2, 2]}
  - {name: an empty cluster gains a point later, group: edges, args: [[[20], [21], [22], [40]], [[[39], [45]], [[20], [900]]]], expect: [0, 0, 0, 1]}
  - {name: equal centroids in a start, group: edges, args: [[[20], [21], [22], [40]], [[[41], [41]]]], expect: [0, 0, 0, 1]}
  - {name: a tie goes to the smaller index, group: edges, args: [[[0], [4], [9]], [[[0], [8]]]], expect: [0, 0, 1]}
  - {name: a run begins with the labels that the last one ended with, group: edges, args: [[[0], [2], [3], [20]], [[[6], [900]], [[19], [22]]]], expect: [0, 0, 0, 1]}

  - {name: two percent is too much, group: costs, args: [[[0, 0], [0, 100], [101, 0], [101, 100]], [[[50, 0], [50, 100]], [[0, 50], [101, 50]], [[51, 0], [51, 100]]]], expect: [0, 0, 1, 1]}
  - {name: either ending is within the margin, group: costs, args: [[[0, 0], [0, 998], [1000, 0], [1000, 998]], [[[500, 0], [500, 998]], [[0, 499], [1000, 499]]]], expect: [0, 0, 1, 1]}
  - {name: every J is small, group: costs, args: [[[0, 0], [0, 0.1], [0.3, 0], [0.3, 0.1]], [[[0.15, 0], [0.15, 0.1]], [[0, 0.05], [0.3, 0.05]], [[0.1, 0], [0.1, 0.1]]]], expect: [0, 0, 1, 1]}
  - {name: every J is large, group: costs, args: [[[-1000, -900], [-1000, 900], [1000, -900], [1000, 900]], [[[0, -900], [0, 900]], [[-1000, 0], [1000, 0]]]], expect: [0, 0, 1, 1]}

random:
  - {name: one good start, group: basics, count: 45, sizes: {n: [5, 12], k: [2, 3], s: [2, 4], d: [1, 3]}, generator: "generators.py:one_good_start"}
  - {name: many starts, group: basics, count: 10, sizes: {n: [8, 12], k: 3, s: [5, 10], d: 2}, generator: "generators.py:one_good_start"}
  - {name: any starts, group: edges, count: 20, sizes: {n: [2, 8], k: [1, 4], s: [1, 3], d: [1, 2]}, values: {type: int, min: -20, max: 20}}
  - {name: the squares decide, group: costs, count: 10, sizes: {n: [6, 9], k: [2, 3], s: [2, 3], d: [1, 2]}, generator: "generators.py:squares_decide"}
  - {name: fractions, group: costs, count: 15, sizes: {n: [5, 10], k: [2, 3], s: [2, 4], d: [1, 3]}, generator: "generators.py:fractions"}
  - {name: the most points, group: large, count: 1, sizes: {n: 300, k: 2, s: 2, d: 8}, generator: "generators.py:one_good_start"}
  - {name: the most starts and clusters, group: large, count: 1, sizes: {n: 18, k: 8, s: 10, d: 8}, generator: "generators.py:good_start_last"}
  - {name: many of each, group: large, count: 2, sizes: {n: 75, k: 4, s: 5, d: 4}, generator: "generators.py:one_good_start"}

mistakes:
  - like: mistakes/first_start.py
    hint: Only the first start decides the result. Run from every start, and keep the lowest J.
  - like: mistakes/last_start.py
    hint: The result always comes from the last start. Save the lowest J so far together with its labels.
  - like: mistakes/highest_cost.py
    hint: This keeps the run with the highest J. Lower is better.
  - like: mistakes/best_before_running.py
    hint: The starts are compared before they are run. Compare J at the end of each run.
  - like: mistakes/plain_distances.py
    hint: The runs are compared by their sums of plain distances. J adds up squared distances.
  - like: mistakes/one_step.py
    hint: Each run stops too early. Repeat both steps until no label changes.
