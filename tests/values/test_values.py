import math
from collections import Counter, namedtuple
from contextlib import suppress
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.values.codec import UnreadableError, decode, encode
from judge.values.compare import compare
from judge.values.display import abridged, show
from judge.values.kinds import spell
from judge.values.literals import parse_call, parse_literal
from judge.values.pairing import first_unpaired
from judge.values.type_hints import parse_kind
from judge.values.value_type import CompareOptions

scalars = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.complex_numbers() | st.text()
) | st.binary()
keys = st.recursive(
    scalars, lambda inner: st.tuples(inner, inner) | st.frozensets(inner), max_leaves=3
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.tuples(inner) | st.sets(keys) | st.dictionaries(keys, inner),
    max_leaves=8,
)


@given(values)
def test_a_value_survives_the_trip_with_its_types(value):
    copy = decode(encode(value))
    assert show(copy, None) == show(value, None)
    assert compare(value, copy, CompareOptions()) is None


@given(values)
def test_what_is_shown_can_be_pasted(value):
    assert compare(value, parse_literal(show(value, None)), CompareOptions()) is None


@given(values, st.integers(0, 99), st.integers(0, 255))
def test_damaged_bytes_decode_or_are_refused(value, position, byte):
    data = bytearray(encode(value))
    data[position % len(data)] = byte
    with suppress(UnreadableError):
        assert isinstance(show(decode(bytes(data))), str)


@given(st.text("f(),[]{}:*-.'01e nifa="))
def test_any_call_text_is_read_or_refused(text):
    with suppress(ValueError):
        assert isinstance(parse_call(f"f({text})", "f", ["a"])[0], list)


def test_subclasses_count_as_their_plain_value():
    point = namedtuple("point", "x y")(1, np.float32(0.5))
    assert repr(decode(encode([point, Counter("aa"), np.int8(3), 2**99]))) == repr(
        [(1, 0.5), {"a": 2}, 3, 2**99]
    )


def test_an_array_keeps_its_shape_and_type():
    copy = decode(encode(np.arange(6, dtype="int32").reshape(2, 3).T))
    assert copy.dtype == "int32"
    assert copy.tolist() == [[0, 3], [1, 4], [2, 5]]


@pytest.mark.parametrize(
    ("expected", "got", "rules", "hint", "same"),
    [
        (1, 1.0, CompareOptions(), "object", True),
        (1, 1.0, CompareOptions(), "int", False),
        (1, True, CompareOptions(), "object", False),
        (True, 1, CompareOptions(), "object", False),
        ({1: 2}, {True: 2}, CompareOptions(), "object", False),
        (math.nan, math.nan, CompareOptions(), "object", True),
        (0.3, 0.1 + 0.2, CompareOptions(), "object", False),
        (0.3, 0.1 + 0.2, CompareOptions(relative=1e-9), "object", True),
        (0.3, math.nan, CompareOptions(1, 1), "object", False),
        (math.inf, 1e308, CompareOptions(1, 1), "object", False),
        ([1, 2], (1, 2), CompareOptions(), "object", False),
        ([1, 2], (1, 2), CompareOptions(any_sequence=True), "object", True),
        ([1, 2], np.array([1, 2]), CompareOptions(), "Sequence[int]", True),
        ([1, 1, 2], [2, 1, 1], CompareOptions(any_order=1), "object", True),
        ([1, 1, 2], [2, 2, 1], CompareOptions(any_order=1), "object", False),
        ([[1, 2]], [[2, 1]], CompareOptions(any_order=1), "object", False),
        ([[1, 2]], [[2, 1]], CompareOptions(any_order=2), "object", True),
        ([1.0, 2.0], [1.5, 0.5], CompareOptions(absolute=0.5, any_order=1), "object", True),
        ([0.3], [0.1 + 0.2], CompareOptions(relative=1e-9), "list[int] | list[float]", True),
        ([1], [1.0], CompareOptions(), "list[int] | list[float]", True),
        ([1], [1.0], CompareOptions(), "list[str] | list[int]", False),
        (np.array([1]), np.array([1.0]), CompareOptions(), "ndarray[int]", False),
    ],
)
def test_comparison(expected, got, rules, hint, same):
    assert (compare(expected, got, rules, parse_kind(hint)) is None) == same


def test_a_deep_mismatch_is_shown_by_its_path():
    expected, got = ({"rows": [[0] * 50 for _ in range(50)]} for _ in range(2))
    got["rows"][31][7] = 5
    assert (
        compare(expected, got, CompareOptions()).sentence() == "result['rows'][31][7] is 5, not 0."
    )


@pytest.mark.parametrize(
    "hint", ["Literal['any', 1] | None", "dict[str, tuple[int, ...]]", "Sequence[ndarray[float]]"]
)
def test_a_kind_is_read_as_it_is_spelled(hint):
    assert parse_kind(spell(parse_kind(hint))) == parse_kind(hint)


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=5))
def test_items_are_paired_whenever_some_order_pairs_them(pairs):
    expected, got = [a for a, _ in pairs], [b for _, b in pairs]

    def near(a, b):
        return abs(a - b) <= 1

    possible = any(all(map(near, expected, order)) for order in permutations(got))
    assert (
        first_unpaired(expected, got, near, CompareOptions(absolute=1)) == (None, None)
    ) == possible


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        ([0] * 1000 + [1] * 1000, [0] * 999 + [1] * 1001),
        (list(range(2000)), [at - 1.001 for at in range(2000)]),
    ],
    ids=["repeats", "shifted by one"],
)
def test_pairing_a_wrong_answer_takes_few_comparisons(expected, got):
    compared = []

    def near(a, b):
        compared.append(a)
        return abs(a - b) < 0.01

    assert None not in first_unpaired(expected, got, near, CompareOptions(absolute=0.01))
    assert len(compared) < 5 * len(got)


def test_an_empty_array_with_countless_rows_is_not_plain_data():
    assert (
        show(decode(encode(np.empty((10**9, 0)))))
        == "<numpy array of shape (1000000000, 0) object>"
    )


def test_noise_in_a_shared_coordinate_takes_few_comparisons():
    expected = [(at % 3, at) for at in range(3000)]
    got = [(x + 1e-9 * (y * 7 % 11), y) for x, y in expected]
    compared = []

    def near(a, b):
        compared.append(a)
        return math.dist(a, b) < 1e-6

    assert first_unpaired(expected, got, near, CompareOptions(absolute=1e-6)) == (None, None)
    assert len(compared) < 2 * len(got)


near_one = st.sampled_from(
    [0, 1, True, 1.0, 1.05, 1.1, 1.2, -1.0, 1 + 0.05j, math.nan, math.inf, 10**400]
)
rows = st.lists(
    near_one | st.lists(near_one, max_size=2) | st.tuples(near_one), min_size=3, max_size=3
)


@given(rows, st.data(), st.sampled_from([0, 0.07, 0.9]), st.sampled_from([0, 0.07]), st.booleans())
def test_any_order_is_as_if_every_order_were_tried(expected, data, relative, absolute, loosely):
    got = [*data.draw(st.permutations(expected))[:2], data.draw(rows)[0]]
    rules = CompareOptions(relative, absolute, any_sequence=loosely)
    possible = any(not compare(expected, list(order), rules) for order in permutations(got))
    assert (compare(expected, got, rules._replace(any_order=1)) is None) == possible


@given(st.recursive(st.integers(), lambda inner: st.lists(inner) | st.dictionaries(keys, inner)))
def test_an_abridged_value_starts_as_the_whole_does(value):
    short = abridged([value] * 50, 12)
    assert len(short) < 12
    assert show(short, 10) == show([value] * 50, 10)


@pytest.mark.parametrize(
    "item", [float, lambda x: (x, "a"), lambda x: [x, x + 1], lambda x: complex(x, 1)]
)
@pytest.mark.parametrize(("spacing", "shift"), [(1, 0), (1, 2), (0.01, 1.5)])
def test_pairing_under_a_tolerance_that_joins_everything_is_nearly_linear(item, spacing, shift):
    values = [3e6 + at * spacing for at in range(2000)]
    got = [item(value + shift) for value in values]
    got[1000] = item(5.0)
    rules, compared = CompareOptions(1e-6, 1e-6), []

    def near(a, b):
        compared.append(a)
        return not compare(a, b, rules)

    unpaired = first_unpaired(list(map(item, values)), got, near, CompareOptions(1e-6, 1e-6))
    assert None not in unpaired
    assert len(compared) < 12 * len(got)


@given(st.lists(st.tuples(*[st.integers(0, 5)] * 4), min_size=5, max_size=12))
def test_points_are_paired_whenever_they_can_be(pairs):
    from scipy.optimize import linear_sum_assignment

    expected, got = [pair[:2] for pair in pairs], [pair[2:] for pair in pairs]
    misfits = np.array([[max(map(abs, np.subtract(a, b))) > 2 for b in got] for a in expected])
    possible = not misfits[linear_sum_assignment(misfits)].any()
    assert (compare(expected, got, CompareOptions(absolute=2, any_order=1)) is None) == possible
