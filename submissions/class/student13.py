def k_means_assignment(points, centroids):
    out = []
    for row in points:
        nearest, choice = float("inf"), 0
        for j, centre in enumerate(centroids):
            distance = sum((a - b) ** 2 for a, b in zip(row, centre))
            if distance < nearest:
                nearest, choice = distance, j
        out.append(choice)
    print(out)
