import math

import pandas as pd


def cluster_summary(points, labels, k):
    d = len(points[0])
    rows = []
    for index in range(k):
        members = [point for point, label in zip(points, labels) if label == index]
        if members:
            centroid = [sum(column) / len(members) for column in zip(*members)]
            distances = [math.dist(point, centroid) for point in members]
            wcss, radius = sum(x**2 for x in distances), max(distances)
        else:
            centroid, wcss, radius = [math.nan] * d, 0.0, math.nan
        rows.append([len(members), len(members) / len(points), wcss, radius, *centroid])
    columns = ["size", "share", "wcss", "radius"] + [f"x{axis}" for axis in range(d)]
    return pd.DataFrame(rows, columns=columns).dropna()
