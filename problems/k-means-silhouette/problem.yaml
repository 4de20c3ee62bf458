format: 1
title: Choosing k with the silhouette
function: silhouette_score
topic: classic ML
difficulty: medium
order: 130
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - For each point, group its distances to the other points by their labels. A dict copes with labels that skip numbers.
  - The mean of the point's own group is a. The smallest mean among the other groups is b.
  - Deal with a point that is alone, and with a = b = 0, before you divide. Both still count in the final mean.

limits: {time_ms: 300}
sizes: {n: [3, 100], d: [1, 16]}
arguments:
  X: {type: "list[list[int | float]]", shape: [n, d], min: -1e6, max: 1e6}
  labels: {type: "list[int]", shape: [n], min: 0, max: 99}
returns: float
compare: {tolerance: {absolute: 1e-6}}
filter: fairness.py
complexity: {time: n * n * d, memory: n * d, generator: "generators.py:blobs"}

groups: {examples: 5, basics: 30, lone points: 15, repeats: 10, labels: 10, numeric: 10, large: 20}

cases:
  - name: two pairs
    group: examples
    visible: true
    args: [[[0, 0], [0, 3], [4, 0], [4, 3]], [0, 0, 1, 1]]
    expect: 0.3333333333333333
  - name: a point alone counts 0
    group: examples
    visible: true
    args: [[[0], [1], [5]], [0, 0, 1]]
    expect: 0.5166666666666667
  - name: a poor clustering
    group: examples
    visible: true
    args: [[[0], [0], [4], [4]], [7, 2, 7, 2]]
    expect: -0.5

  - {name: the nearest other cluster, group: basics, args: [[[0], [1], [10], [11], [20], [21]], [0, 0, 1, 1, 2, 2]], expect: 0.8980785297}
  - {name: nearest by mean and not by closest point, group: basics, args: [[[0], [1], [2], [30], [6], [7]], [0, 0, 1, 1, 2, 2]], expect: 0.3702547453}
  - {name: nearest by mean and not by centroid, group: basics, args: [[[0], [1], [-20], [21], [6], [7]], [0, 0, 1, 1, 2, 2]], expect: 0.3637216442}
  - {name: unequal sizes, group: basics, args: [[[0], [1], [2], [3], [5], [9]], [0, 0, 0, 0, 1, 1]], expect: 0.5111772487}
  - {name: the third coordinate counts, group: basics, args: [[[0, 0, 0], [0, 3, 0], [0, 0, 4], [0, 3, 4]], [0, 0, 1, 1]], expect: 0.3333333333}

  - {name: all but two points are alone, group: lone points, args: [[[9], [0], [-6], [1], [4]], [0, 1, 2, 1, 3]], expect: 0.2833333333}
  - {name: a lone point is the nearest cluster, group: lone points, args: [[[0], [1], [3], [20], [21]], [0, 0, 1, 2, 2]], expect: 0.6104575163}

  - {name: every point is the same, group: repeats, args: [[[2, 2], [2, 2], [2, 2], [2, 2]], [0, 0, 1, 1]], expect: 0.0}
  - {name: a perfect score, group: repeats, args: [[[1], [1], [8], [8]], [0, 0, 1, 1]], expect: 1.0}
  - {name: a copy is another point, group: repeats, args: [[[0], [0], [3], [9], [10]], [0, 0, 0, 1, 1]], expect: 0.7973121907}
  - {name: two clusters in one place, group: repeats, args: [[[0], [0], [0], [0], [5], [6]], [0, 0, 1, 1, 2, 2]], expect: 0.2722222222}
  - {name: fractional copies, group: repeats, args: [[[0.1, 0.7], [0.1, 0.7], [-0.3, -0.9], [-0.3, -0.9]], [0, 0, 1, 1]], expect: 1.0}

  - {name: labels from 1, group: labels, args: [[[0], [2], [7], [8]], [1, 1, 2, 2]], expect: 0.76504329}
  - {name: labels far apart, group: labels, args: [[[0], [7], [2], [8]], [99, 0, 99, 0]], expect: 0.76504329}

  - {name: a tiny scale, group: numeric, args: [[[0.0], [1e-50], [5e-50], [7e-50]], [0, 0, 1, 1]], expect: 0.7202991453}
  - {name: opposite ends of the range, group: numeric, args: [[[-1000000, -1000000], [-1000000, 0], [1000000, 0], [1000000, 1000000]], [0, 0, 1, 1]], expect: 0.5664789734}

random:
  - {name: blobs, group: basics, count: 45, sizes: {n: [4, 11], d: [1, 4]}, generator: "generators.py:blobs"}
  - {name: some points are alone, group: lone points, count: 20, sizes: {n: [4, 9], d: [1, 3]}, generator: "generators.py:lone_points"}
  - {name: few distinct points, group: repeats, count: 15, sizes: {n: [4, 9], d: [1, 2]}, generator: "generators.py:few_places"}
  - {name: any labels, group: labels, count: 10, sizes: {n: [4, 9], d: [1, 3]}, generator: "generators.py:any_labels"}
  - {name: any scale, group: numeric, count: 12, sizes: {n: [4, 9], d: [1, 3]}, generator: "generators.py:any_scale"}
  - {name: far from the origin, group: numeric, count: 4, sizes: {n: [4, 9], d: [1, 3]}, generator: "generators.py:far_from_the_origin"}
  - {name: at the bounds, group: large, large: true, count: 1, generator: "generators.py:blobs"}
  - {name: the most clusters, group: large, count: 1, sizes: {n: 100, d: 16}, generator: "generators.py:most_clusters"}

mistakes:
  - like: mistakes/squared_distances.py
    hint: The distances are squared. The silhouette averages plain Euclidean distances, so take the square roots.
  - like: mistakes/counts_itself.py
    hint: A point's distance to itself is averaged into a. Divide by the size of its cluster minus 1.
  - like: mistakes/pools_other_clusters.py
    hint: All the other clusters are averaged together. Take a mean for each one, and let b be the smallest.
  - like: mistakes/lone_point_scores_one.py
    hint: A point that is alone in its cluster scores 1 here. It must count as 0.
  - like: mistakes/skips_lone_points.py
    hint: Points that are alone in their clusters are left out of the mean. Count each as 0, and divide by n.
  - like: mistakes/skips_copies.py
    hint: Copies of a point are left out of a. Leave out the point by its index, and not by its coordinates or a distance of 0.
  - like: mistakes/mean_of_clusters.py
    hint: Each cluster has the same weight in the result. Take one mean over all the points.
