format: 1
title: K-means as a program
module: cluster
topic: classic ML
difficulty: medium
order: 160
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Read all the lines first. `line.split()` copes with any spacing, and gives `[]` for a blank line.
  - Build a new list of centroids in each iteration. The first ones are also points, which must not move.
  - '`f"{x:.2f}"` always gives two decimals, and `print("labels:", *labels)` puts spaces between the labels.'

limits: {time_ms: 1000}
filter: fairness.py

groups: {examples: 5, clustering: 35, ties and empty clusters: 20, untidy input: 15, too few points: 10, large: 15}

cases:
  - name: two clusters
    group: examples
    visible: true
    stdin: "2\n0 0\n0 2\n9 5\n12 5\n"
    stdout: |
      cluster 0: size 2, centroid 0.00 1.00
      cluster 1: size 2, centroid 10.50 5.00
      labels: 0 0 1 1
  - name: a tie and an empty cluster
    group: examples
    visible: true
    stdin: "2\n-1.5\n-1.5\n"
    stdout: |
      cluster 0: size 2, centroid -1.50
      cluster 1: size 0, centroid -1.50
      labels: 0 0
  - {name: three clusters of two points, group: examples, visible: true, stdin: "3\n1 2\n3 4\n", stdout: "too few points\n", exit: 1}

  - {name: one point, group: clustering, stdin: "1\n3 -4\n"}
  - {name: as many points as clusters, group: clustering, stdin: "3\n100\n-100\n0.25\n"}
  - {name: thirds are rounded, group: clustering, stdin: "1\n0 0\n1 -1\n1 -1\n"}
  - {name: rounding early changes a label, group: clustering, stdin: "2\n0.00390625\n2.00390625\n1.001953125\n"}

  - {name: a tie at the start, group: ties and empty clusters, stdin: "2\n8\n0\n4\n"}
  - {name: a tie takes a point from its cluster, group: ties and empty clusters, stdin: "2\n0\n2\n6\n"}
  - {name: an empty cluster gains points, group: ties and empty clusters, stdin: "2\n5\n5\n11\n13\n"}

  - {name: blank lines, group: untidy input, stdin: "2\n\n1 1\n8 8\n\n2 2\n\n"}
  - {name: no last newline, group: untidy input, stdin: "1\n10\n25"}

  - {name: no points, group: too few points, stdin: "1\n"}
  - {name: a blank line is not a point, group: too few points, stdin: "2\n4 4\n\n"}

random:
  - {name: small inputs, group: clustering, count: 25, generator: "generators.py:small", filter: &plain "fairness.py:is_plain"}
  - {name: equal starts, group: ties and empty clusters, count: 12, generator: "generators.py:equal_starts"}
  - {name: blank lines and spaces, group: untidy input, count: 10, generator: "generators.py:untidy", filter: *plain}
  - {name: fewer points than clusters, group: too few points, count: 4, generator: "generators.py:too_few"}
  - {name: at the bounds, group: large, count: 2, generator: "generators.py:large", filter: *plain}

mistakes:
  - like: mistakes/one_iteration.py
    hint: The run ends after one iteration. Repeat both steps until no centroid moves.
  - like: mistakes/drops_trailing_zeros.py
    hint: A coordinate such as 1.50 is printed as 1.5. Format it with `:.2f`, in place of calling round.
  - like: mistakes/counts_from_one.py
    hint: Every cluster's number is one too high. Clusters are counted from 0.
  - like: mistakes/last_tie_wins.py
    hint: "Two centroids are equally near. A tie goes to the smaller index: look for <= where < is meant."
  - like: mistakes/empty_goes_to_zero.py
    hint: The centroid of an empty cluster jumps to the origin. Here it stays where it is.
  - like: mistakes/stops_at_a_blank_line.py
    hint: Reading stops at a blank line. Skip it, and go on until the input ends.
  - like: mistakes/exits_with_zero.py
    hint: After `too few points`, end the program with `sys.exit(1)`.
