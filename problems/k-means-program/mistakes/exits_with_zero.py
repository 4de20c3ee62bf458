import sys


def main():
    k, points = parse(sys.stdin.read())
    if len(points) < k:
        print("too few points")
        return
    centroids, labels = k_means(points, k)
    for index, centroid in enumerate(centroids):
        coordinates = " ".join(f"{x:.2f}" for x in centroid)
        print(f"cluster {index}: size {labels.count(index)}, centroid {coordinates}")
    print("labels:", *labels)


def parse(text):
    first, *lines = text.splitlines()
    return int(first), [[float(word) for word in line.split()] for line in lines if line.strip()]


def k_means(points, k):
    centroids = points[:k]
    while (moved := update(points, assign(points, centroids), centroids)) != centroids:
        centroids = moved
    return centroids, assign(points, centroids)


def assign(points, centroids):
    labels = []
    for point in points:
        distances = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
        labels.append(distances.index(min(distances)))
    return labels


def update(points, labels, centroids):
    moved = []
    for index, centroid in enumerate(centroids):
        members = [point for point, label in zip(points, labels) if label == index]
        if members:
            moved.append([sum(column) / len(members) for column in zip(*members)])
        else:
            moved.append(centroid)
    return moved


if __name__ == "__main__":
    main()
