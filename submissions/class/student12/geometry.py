def squared_distance(p, c):
    return sum((a - b) ** 2 for a, b in zip(p, c))
