"""Copies of numpy's and pandas' values, with their dtypes, names and indexes."""

from importlib import import_module
from operator import attrgetter
from typing import Any

from judge.sandbox.inside.bridge.copies import Copier

_SCALARS = "bool bool_ str_ bytes_ datetime64 timedelta64 complex64 complex128 longlong ulonglong"
_SIZED = [f"{kind}{bits}" for kind in ("int", "uint", "float") for bits in (8, 16, 32, 64)]
_INDEXES = ("Index", "CategoricalIndex", "DatetimeIndex", "TimedeltaIndex", "PeriodIndex")
_ARRAYS = ("Categorical", "StringArray", "ArrowStringArray", "IntegerArray", "DatetimeArray")


def _numpy() -> Any:
    return import_module("numpy")


def _pandas() -> Any:
    return import_module("pandas")


def _form(array: Any) -> tuple[Any, ...]:
    return tuple(array.dtype.descr) if array.dtype.names else array.dtype.str, array.shape


def _empty(dtype: Any, shape: Any) -> Any:
    return _numpy().zeros(shape, dtype if type(dtype) is str else list(dtype))


def _items(array: Any) -> list[Any]:
    return list(array.ravel()) if array.dtype.hasobject else [array.tobytes()]


def _fill(array: Any, items: list[Any]) -> Any:
    if array.dtype.hasobject:
        array[...] = _numpy().fromiter(items, object).reshape(array.shape)
    elif array.nbytes:
        array[...] = _numpy().frombuffer(items[0], array.dtype).reshape(array.shape)
    return array


def _whole(array: Any) -> tuple[Any, ...]:
    return *_form(array), *_items(array)


def _array(dtype: Any, shape: Any, *items: Any) -> Any:
    return _fill(_empty(dtype, shape), list(items))


def _column(values: Any) -> tuple[Any, ...]:
    dtype = values.dtype
    if isinstance(dtype, _numpy().dtype):
        return "plain", *_whole(_numpy().asarray(values))
    if dtype.name == "category":
        codes = _pandas().Categorical(values).codes
        return "category", _whole(codes), _index(dtype.categories), dtype.ordered
    return "other", str(dtype), *values


def _built_column(kind: str, *parts: Any) -> Any:
    if kind == "category":
        codes, categories = _array(*parts[0]), _built_index(*parts[1])
        return _pandas().Categorical.from_codes(codes, categories, parts[2])
    return _array(*parts) if kind == "plain" else _pandas().array(list(parts[1:]), str(parts[0]))


def _index(index: Any) -> tuple[Any, ...]:
    names = tuple(index.names)
    if type(index) is _pandas().RangeIndex:
        return "range", names, index.start, index.stop, index.step
    if type(index) is _pandas().MultiIndex:
        return "levels", names, *(_index(index.get_level_values(at)) for at in range(len(names)))
    return "plain", names, _column(index), getattr(index, "freqstr", None)


def _built_index(kind: str, names: Any, *parts: Any) -> Any:
    pandas = _pandas()
    if kind == "range":
        return pandas.RangeIndex(*parts, name=names[0])
    if kind == "levels":
        return pandas.MultiIndex.from_arrays([_built_index(*one) for one in parts], names=names)
    values = _built_column(*parts[0])
    index = pandas.Index(values, values.dtype, name=names[0], tupleize_cols=False)
    return type(index)(index, freq=parts[1]) if parts[1] else index


def _series(column: Any, index: Any = None, name: Any = None) -> Any:
    values = _built_column(*column)
    return _pandas().Series(values, index and _built_index(*index), values.dtype, name)


def _fill_series(series: Any, contents: list[Any]) -> None:
    series.__init__(_series(*contents), name=contents[2])


def _frame_contents(frame: Any) -> list[Any]:
    return [_index(frame.index), _index(frame.columns), *(_column(one) for _, one in frame.items())]


def _fill_frame(frame: Any, contents: list[Any]) -> None:
    index, labels = (_built_index(*one) for one in contents[:2])
    whole = _pandas().DataFrame(dict(enumerate(map(_series, contents[2:]))), range(len(index)))
    frame.__init__(whole.set_axis(index).set_axis(labels, axis=1))


def _moment(instant: Any, zone: Any) -> Any:
    moment = _pandas().Timestamp(instant)
    return moment.tz_localize("UTC").tz_convert(zone) if zone else moment


ARRAY_COPIERS: dict[str, Copier] = {
    "numpy.ndarray": Copier(_form, _empty, _items, _fill),
    **dict.fromkeys(
        (f"numpy.{name}" for name in (*_SCALARS.split(), *_SIZED)),
        Copier(lambda value: _whole(_numpy().asarray(value)), lambda *parts: _array(*parts)[()]),
    ),
    **dict.fromkeys(
        (f"numpy.{name.title().replace('Ui', 'UI')}DType" for name in (*_SIZED, "bool", "object")),
        Copier(lambda dtype: [dtype.str], lambda text: _numpy().dtype(str(text))),
    ),
    "pandas.DataFrame": Copier(
        lambda _: (), lambda: _pandas().DataFrame(), _frame_contents, _fill_frame
    ),
    "pandas.Series": Copier(
        lambda _: (),
        lambda: _pandas().Series(),
        lambda series: [_column(series), _index(series.index), series.name],
        _fill_series,
    ),
    **dict.fromkeys(
        (f"pandas.{name}" for name in (*_INDEXES, "IntervalIndex", "RangeIndex", "MultiIndex")),
        Copier(_index, _built_index),
    ),
    **dict.fromkeys((f"pandas.{name}" for name in _ARRAYS), Copier(_column, _built_column)),
    "pandas.NAType": Copier(lambda _: (), lambda: _pandas().NA),
    "pandas.NaTType": Copier(lambda _: (), lambda: _pandas().NaT),
    "pandas.Timestamp": Copier(lambda one: [one.to_datetime64(), one.tz and str(one.tz)], _moment),
    "pandas.Timedelta": Copier(
        lambda span: [span.to_timedelta64()], lambda span: _pandas().Timedelta(span)
    ),
    "pandas.Interval": Copier(
        attrgetter("left", "right", "closed"), lambda *parts: _pandas().Interval(*parts)
    ),
    "pandas.Period": Copier(
        lambda period: [str(period), period.freqstr], lambda *parts: _pandas().Period(*parts)
    ),
}
