format: 1
title: K-means as a class
topic: classic ML
difficulty: medium
order: 150
statement: statement.md
theory: theory.md
starter: starter.py
reference: reference.py
hints:
  - Write one helper that labels points by their nearest centroid. Both `fit` and `predict` need it.
  - Check the number of points before you change anything, and end `fit` with `return self`.
  - Copy the starting rows with `[list(row) for row in points[:k]]`. The slice alone shares them with the caller.

limits: {time_ms: 500}
sizes: {k: [1, 6], n: [1, 120], m: [0, 120], d: [1, 4]}
constraints: [k <= n]
arguments:
  k: int
  first: {type: "list[list[int | float]]", shape: [n, d], min: -100, max: 100}
  second: {type: "list[list[int | float]]", shape: [n, d], min: -100, max: 100}
  queries: {type: "list[list[int | float]]", shape: [m, d], min: -100, max: 100}
may_raise: [ValueError]
compare: {tolerance: {absolute: 1e-9}}
filter: fairness.py

groups: {examples: 5, fit and predict: 30, ties and empty clusters: 15, refitting: 15, separate state: 15, errors: 10, any order of calls: 10}

cases:
  - name: fit, then predict
    group: examples
    visible: true
    steps: |
      model = KMeans(2)
      model.fit([[0, 0], [0, 2], [9, 5], [12, 5]])
      model.centroids
      model.predict([[8, 8], [1, -1]])
  - name: a second fit starts afresh
    group: examples
    visible: true
    steps: |
      model = KMeans(2)
      model.fit([[0], [10], [2]])
      model.fit([[9], [1], [12]])
      model.centroids

  - name: fit returns the model itself
    group: fit and predict
    steps: |
      model = KMeans(1)
      model.fit([[0], [1], [1]]) is model
      model.centroids
      model.predict([])
  - name: as many points as clusters
    group: fit and predict
    steps: |
      model = KMeans(3)
      model.fit([[100], [-100], [0.5]])
      model.centroids
      model.predict([[-100], [2], [100]])
  - name: many iterations
    group: fit and predict
    steps: |
      model = KMeans(4)
      model.fit([[i - 40 + i * i % 13 / 64] for i in range(80)])
      model.centroids

  - name: a tie in fit
    group: ties and empty clusters
    steps: |
      model = KMeans(2)
      model.fit([[8], [0], [4]])
      model.centroids
  - name: a tie in predict
    group: ties and empty clusters
    steps: |
      model = KMeans(3)
      model.fit([[4], [0], [8]])
      model.predict([[2], [6]])
  - name: a cluster stays empty
    group: ties and empty clusters
    steps: |
      model = KMeans(2)
      model.fit([[3, 5], [3, 5]])
      model.centroids
  - name: an empty cluster gains points
    group: ties and empty clusters
    steps: |
      model = KMeans(2)
      model.fit([[5], [5], [11], [13]])
      model.centroids

  - name: a second fit in another dimension
    group: refitting
    steps: |
      model = KMeans(2)
      model.fit([[0], [8]])
      model.fit([[1, 2, 9], [1, 2, 0], [1, 2, 1]])
      model.centroids
      model.predict([[0, 0, 2], [0, 0, 7]])

  - name: a new model knows nothing
    group: separate state
    steps: |
      old = KMeans(1)
      old.fit([[4]])
      new = KMeans(2)
      new.centroids
      old.fit([[1], [2]])
      old.centroids
  - name: the points are left alone
    group: separate state
    steps: |
      points = [[0.0], [9.0], [2.0], [12.0]]
      model = KMeans(2)
      model.fit(points)
      model.predict(points)
      points
  - name: the points change after the fit
    group: separate state
    steps: |
      points = [[3.0], [3.0]]
      model = KMeans(2)
      model.fit(points)
      points[0][0] = points[1][0] = 50.0
      model.centroids

  - name: predict before fit
    group: errors
    steps: |
      model = KMeans(2)
      model.centroids
      model.predict([[1, 2]])
      model.predict([])
  - name: too few points
    group: errors
    steps: |
      model = KMeans(2)
      model.fit([])
      model.centroids
      model.fit([[1], [7]])
      model.fit([[4]])
      model.centroids

random:
  - name: one fit
    group: fit and predict
    count: 25
    sizes: &few {k: [2, 4], n: [4, 12], m: [1, 5], d: [1, 4]}
    generator: &quarters "generators.py:quarters"
    filter: &plain fairness.py:is_plain  # So that ties and empty clusters cost their own group.
    steps: &once |
      model = KMeans(k)
      model.fit(first)
      model.centroids
      model.predict(queries)
      model.centroids
  - {name: one point and no queries, group: fit and predict, count: 1, sizes: {k: 1, n: 1, m: 0, d: 1}, generator: *quarters, steps: *once}
  - {name: at the bounds, group: fit and predict, count: 2, sizes: {k: 6, n: 120, m: 120, d: 4}, generator: *quarters, filter: *plain, steps: *once}
  - {name: equal starts, group: ties and empty clusters, count: 15, sizes: *few, generator: "generators.py:equal_starts", steps: *once}
  - name: two fits
    group: refitting
    count: 15
    sizes: *few
    generator: *quarters
    filter: *plain
    steps: |
      model = KMeans(k)
      model.fit(first)
      model.predict(queries)
      model.fit(second)
      model.centroids
      model.predict(queries)
  - name: two models
    group: separate state
    count: 15
    sizes: *few
    generator: *quarters
    filter: *plain
    steps: |
      one = KMeans(k)
      other = KMeans(k)
      one.fit(first)
      other.fit(second)
      one.centroids
      other.centroids
      one.predict(queries)
  - name: sequences of calls
    group: any order of calls
    count: 60
    class: KMeans
    length: 10
    filter: fairness.py:accept_calls
    methods:
      __init__: {k: {type: int, min: 2, max: 3}}
      fit: {points: {type: "list[list[int]]", shape: [[1, 12], 2], min: -30, max: 30}}
      predict: {points: {type: "list[list[int]]", shape: [[0, 3], 2], min: -30, max: 30}}
      self.centroids: {}

mistakes:
  - like: mistakes/returns_nothing.py
    hint: The method fit returns nothing. End it with `return self`.
  - like: mistakes/one_iteration.py
    hint: The fit ends after one iteration. Repeat both steps until no centroid moves.
  - like: mistakes/keeps_old_centroids.py
    hint: A second fit goes on from the old centroids. Start every fit from the first k of its own points.
  - like: mistakes/shared_centroids.py
    hint: All models share their centroids. Store them on self, and not on the class.
  - like: mistakes/last_tie_wins.py
    hint: "Two centroids are equally near. A tie goes to the smaller index: look for <= where < is meant."
  - like: mistakes/empty_goes_to_zero.py
    hint: The centroid of an empty cluster jumps to the origin. Here it stays where it is.
  - like: mistakes/no_size_check.py
    hint: A fit with fewer than k points must raise ValueError, before it changes the model.
