import math

k = int(input("How many clusters? "))
points = []
try:
    while True:
        words = input("Point: ").split()
        if words:
            points.append(tuple(map(float, words)))
except EOFError:
    pass

if len(points) < k:
    print("too few points")
    exit(1)

centres, labels = points[:k], None
while labels != (labels := [min(range(k), key=lambda j: math.dist(p, centres[j])) for p in points]):
    counts = [0] * k
    for point, j in zip(points, labels):
        counts[j] += 1
        centres[j] = [c + (x - c) / counts[j] for c, x in zip(centres[j], point)]

for j in range(k):
    print(f"cluster {j}: size {counts[j]}, centroid", end=" ")
    for x in centres[j]:
        print(format(x, ".2f"), end=" ")
    print()
print("labels: " + " ".join(map(str, labels)))
