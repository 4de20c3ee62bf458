import math


def standardise_column(column):
    mean = sum(column) / len(column)
    deviation = math.sqrt(sum((x - mean) ** 2 for x in column) / len(column))
    return [(x - mean) / deviation if deviation else math.nan for x in column]


def standardise(X):
    columns = [standardise_column(column) for column in zip(*X)]
    return [list(row) for row in zip(*columns)]
