import pandas as pd


def cluster_summary(points: list, labels: list, k: int) -> pd.DataFrame:
    """Return one row for each cluster, with its size, share, wcss, radius and centroid."""
    # Your code goes here.
