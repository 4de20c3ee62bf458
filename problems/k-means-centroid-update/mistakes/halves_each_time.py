def k_means_centroid_update(points, assignments, k):
    means = {}
    for point, label in zip(points, assignments):
        means[label] = [(m + x) / 2 for m, x in zip(means.get(label, point), point)]
    return [means.get(j, [0.0] * len(points[0])) for j in range(k)]
