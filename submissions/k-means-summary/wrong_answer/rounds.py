import pandas as pd


def cluster_summary(points, labels, k):
    table = pd.DataFrame(points).add_prefix("x")
    labels = pd.Series(labels, name="cluster")
    groups = table.groupby(labels)
    squares = ((table - groups.transform("mean")) ** 2).sum(axis=1)
    summary = squares.groupby(labels).agg(size="size", wcss="sum", radius="max")
    summary["radius"] **= 0.5
    summary.insert(1, "share", summary["size"] / len(table))
    summary = summary.join(groups.mean()).reindex(range(k))
    return summary.fillna({"size": 0, "share": 0, "wcss": 0}).round(3)
