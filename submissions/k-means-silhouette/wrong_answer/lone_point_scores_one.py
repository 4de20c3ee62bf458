"""Takes a = 0 for a point that is alone."""

def distance(p, q):
    return sum((x - y) ** 2 for x, y in zip(p, q)) ** 0.5


def silhouette_score(X, labels):
    n, total = len(X), 0
    for i in range(n):
        same = [distance(X[i], X[j]) for j in range(n) if labels[j] == labels[i] and j != i]
        a = sum(same) / len(same) if same else 0
        b = float("inf")
        for c in set(labels) - {labels[i]}:
            others = [distance(X[i], X[j]) for j in range(n) if labels[j] == c]
            b = min(b, sum(others) / len(others))
        if max(a, b) > 0:
            total += (b - a) / max(a, b)
    return total / n
