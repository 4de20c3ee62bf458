def k_means_balanced_assignment(points, centroids):
    labels = []
    sizes = [0] * len(centroids)
    for point in points:
        distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
        smallest = min(distances)
        tied = [index for index, distance in enumerate(distances) if distance == smallest]
        label = min(reversed(tied), key=lambda index: sizes[index])
        sizes[label] += 1
        labels.append(label)
    return labels
