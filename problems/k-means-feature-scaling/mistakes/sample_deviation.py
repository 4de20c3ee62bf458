import math


def standardise_column(column):
    if min(column) == max(column):
        return [0.0] * len(column)
    mean = sum(column) / len(column)
    deviation = math.sqrt(sum((x - mean) ** 2 for x in column) / (len(column) - 1))
    return [(x - mean) / deviation for x in column]


def standardise(X):
    columns = [standardise_column(column) for column in zip(*X)]
    return [list(row) for row in zip(*columns)]
