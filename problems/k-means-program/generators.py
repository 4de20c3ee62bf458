"""Multiples of a quarter, whose distances in a first assignment are exact."""


def small(rng):
    return _text(*_small_run(rng))


def equal_starts(rng):
    """Two centroids start together, so the later one loses every tie and is empty at first."""
    k, points = _small_run(rng)
    i, j = rng.sample(range(k), 2)
    points[i] = points[j]
    return _text(k, points)


def untidy(rng):
    """Has blank lines and extra spaces, and may lack the last newline."""
    first, *lines = small(rng).splitlines()
    lines = [line.replace(" ", " " * rng.randint(1, 3)) + rng.choice(("", " ")) for line in lines]
    for _ in range(rng.randint(1, 2)):
        lines.insert(rng.randint(0, len(lines)), rng.choice(("", "  ")))
    return "\n".join([first, *lines]) + rng.choice(("", "\n"))


def too_few(rng):
    k = rng.randint(2, 6)
    return _text(k, _rows(rng, rng.randint(1, k - 1), rng.randint(1, 4)))


def large(rng):
    return _text(6, _rows(rng, 150, 4))


def _small_run(rng):
    k = rng.randint(2, 4)
    return k, _rows(rng, rng.randint(k + 1, 12), rng.randint(1, 4))


def _rows(rng, count, d):
    return [[rng.randint(-400, 400) / 4 for _ in range(d)] for _ in range(count)]


def _text(k, points):
    return f"{k}\n" + "".join(" ".join(f"{x:g}" for x in row) + "\n" for row in points)
