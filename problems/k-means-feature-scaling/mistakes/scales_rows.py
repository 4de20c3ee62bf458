import math


def scores(values):
    if min(values) == max(values):
        return [0.0] * len(values)
    mean = sum(values) / len(values)
    deviation = math.sqrt(sum((x - mean) ** 2 for x in values) / len(values))
    return [(x - mean) / deviation for x in values]


def standardise(X):
    return [scores(row) for row in X]
