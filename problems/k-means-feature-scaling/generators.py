"""Tables built column by column, so that each column has its own kind and scale."""


def _varied(rng, n):
    return [rng.randint(-999, 999) / 10 for _ in range(n)]


def _inexact_constant(rng, n):
    """If it can, this picks a value whose computed mean is not the value itself."""
    for _ in range(50):
        value = round(rng.uniform(-1, 1) * rng.choice((1, 100, 1e6)), 2)
        if sum([value] * n) / n != value:
            break
    return [value] * n


def _table(rng, n, d, special):
    """At least one column is special, and at least one other is plain."""
    count = rng.randint(1, max(1, d - 1))
    columns = [special() for _ in range(count)] + [_varied(rng, n) for _ in range(d - count)]
    rng.shuffle(columns)
    return ([list(row) for row in zip(*columns)],)


def decimals(rng, n, d):
    return _table(rng, n, d, lambda: _varied(rng, n))


def whole_constants(rng, n, d):
    return _table(rng, n, d, lambda: [rng.randint(-9, 9)] * n)


def inexact_constants(rng, n, d):
    return _table(rng, n, d, lambda: _inexact_constant(rng, n))


def tiny(rng, n, d):
    def column():
        scale = 10.0 ** rng.choice((-40, -25, -15))
        return [rng.randint(-99, 99) * scale for _ in range(n)]

    return _table(rng, n, d, column)


def offset(rng, n, d):
    """The spread is small beside the values, which float32 cannot follow."""
    return _table(rng, n, d, lambda: [round(rng.uniform(990_000, 1e6), 2) for _ in range(n)])
