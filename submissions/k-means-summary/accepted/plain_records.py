from statistics import fmean

from pandas import DataFrame


def cluster_summary(points, labels, k):
    clusters = {j: [] for j in range(k)}
    for point, label in zip(points, labels):
        clusters[label].append(point)
    records = {}
    for j, members in clusters.items():
        centre = [fmean(c) for c in zip(*members)] or [None] * len(points[0])
        squares = [sum((x - c) ** 2 for x, c in zip(point, centre)) for point in members]
        records[j] = {
            "size": len(members),
            "share": len(members) / len(points),
            "wcss": sum(squares),
            "radius": max(squares) ** 0.5 if squares else None,
            **{f"x{i}": c for i, c in enumerate(centre)},
        }
    return DataFrame.from_dict(records, orient="index")
