def k_means_balanced_assignment(points, centroids):
    choices = []
    for point in points:
        distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
        smallest = min(distances)
        choices.append([index for index, distance in enumerate(distances) if distance == smallest])
    sizes = [choices.count([index]) for index in range(len(centroids))]
    labels = []
    for tied in choices:
        labels.append(min(tied, key=lambda index: sizes[index]))
        sizes[labels[-1]] += len(tied) > 1
    return labels
