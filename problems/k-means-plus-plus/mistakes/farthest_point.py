def k_means_plus_plus(points, draws):
    n = len(points)
    picked = [int(draws[0] * n)]
    for draw in draws[1:]:
        weights = [min(squared(point, points[j]) for j in picked) for point in points]
        picked.append(weights.index(max(weights)) if any(weights) else int(draw * n))
    return picked


def squared(point, other):
    return sum((a - b) ** 2 for a, b in zip(point, other))
