"""pandas' DataFrames and Series. The judge compares them without importing pandas."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, Any

from judge.values.kinds import ANY, Kind
from judge.values.value_type import Difference, Encode, Show, ValueType, joined

if TYPE_CHECKING:
    from judge.values.compare import Comparison

_AS_TEXT = ("interval", "period")


class PandasTable:
    """Stands for a DataFrame, or for a Series, which has one column."""

    def __init__(
        self,
        is_series: bool,
        labels: list[Any],
        dtypes: list[str],
        index: list[Any],
        columns: list[list[Any]],
    ) -> None:
        lists = (labels, dtypes, index, columns, *columns)
        if set(map(type, lists)) != {list} or set(map(type, dtypes)) - {str}:
            raise ValueError("a table is made of lists")
        if not len(labels) == len(dtypes) == len(columns) or set(map(len, columns)) - {len(index)}:
            raise ValueError("a table's columns and its index must all be of one length")
        if is_series and len(columns) != 1:
            raise ValueError("a Series has one column")
        self.is_series, self.labels, self.index, self.columns = is_series, labels, index, columns
        self.dtypes = dtypes  # Each is "" where it was typed by hand, and so is not known.


def _typed_frame(data: dict[Any, Any], index: Any = None) -> PandasTable:
    columns = [_with_gaps(list(column)) for column in dict(data).values()]
    index = list(range(len(columns[0]) if columns else 0) if index is None else index)
    return PandasTable(False, list(data), [""] * len(columns), index, columns)


def _typed_series(data: Any, index: Any = None, name: Any = None) -> PandasTable:
    index, data = (list(data), data.values()) if type(data) is dict else (index, data)
    table = _typed_frame({name: data}, index)
    table.is_series = True
    return table


def _with_gaps(cells: list[Any]) -> list[Any]:
    """Every way to be missing becomes None."""
    return [None if type(cell) is float and cell != cell else cell for cell in cells]


def _cells(column: Any) -> list[Any]:
    dtype = getattr(column.dtype, "categories", column).dtype
    if str(dtype).startswith(_AS_TEXT):
        return [None if cell != cell else str(cell) for cell in column]
    cells: list[Any] = column.tolist()
    return cells if column.dtype.kind in "iub" else _with_gaps(cells)


def _column(pandas: Any, index: Any, cells: list[Any], dtype: str) -> Any:
    with suppress(TypeError, ValueError):
        return pandas.Series(cells, index, dtype or None)
    return pandas.Series(cells, index)


class _Missing(ValueType):
    classes = ("pandas.NAType", "pandas.NaTType")

    def encode(self, value: Any, encode_part: Encode) -> object:
        return None


class _Label(ValueType):
    classes = ("pandas.Interval", "pandas.Period")

    def encode(self, value: Any, encode_part: Encode) -> object:
        return str(value)


class _Table(ValueType):
    classes = ("pandas.DataFrame", "pandas.Series", "judge.PandasTable")
    mark, kinds = 17, ("dataframe", "series")
    constructors = {"pd.DataFrame": _typed_frame, "pd.Series": _typed_series}

    def encode(self, value: Any, encode_part: Encode) -> object:
        if type(value) is PandasTable:
            return self.marked(
                value.is_series, value.labels, value.dtypes, value.index, value.columns
            )
        is_series = value.ndim == 1
        columns = [value] if is_series else [column for _, column in value.items()]
        labels = [value.name] if is_series else _cells(value.columns)
        dtypes = [str(column.dtype) for column in columns]
        return self.marked(
            is_series, labels, dtypes, _cells(value.index), list(map(_cells, columns))
        )

    def decode(self, fields: list[Any]) -> object:
        return PandasTable(*fields)

    def revive(self, value: Any) -> object:
        pandas = import_module("pandas")
        is_plain = value.index == list(range(len(value.index)))
        index = pandas.RangeIndex(len(value.index)) if is_plain else pandas.Index(value.index)
        columns = [_column(pandas, index, *one) for one in zip(value.columns, value.dtypes)]
        if value.is_series:
            return columns[0].rename(value.labels[0])
        frame = pandas.DataFrame(dict(enumerate(columns)), index)
        frame.columns = value.labels
        return frame

    def parts(self, value: Any) -> Sequence[Any]:
        return value.columns[0] if value.is_series else list(zip(*value.columns))

    def rebuild(self, like: Any, parts: list[Any], labels: Sequence[Any]) -> Any:
        rows = [(part,) for part in parts] if like.is_series else parts
        columns = [list(cells) for cells in zip(*rows, strict=True)] or [[] for _ in like.labels]
        is_plain = like.index == list(range(len(like.index)))
        index = list(range(len(rows)) if is_plain else labels)
        return PandasTable(like.is_series, like.labels, like.dtypes, index, columns)

    def labels(self, value: Any) -> Sequence[Any]:
        return list(value.index)

    def as_list(self, value: Any) -> Sequence[Any] | None:
        return value.columns[0] if value.is_series else None

    def accepts(self, expected: Any, got: Any) -> bool:
        return type(got) is PandasTable and got.is_series == expected.is_series

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        order = [0] if expected.is_series else _column_order(expected, got, by)
        if isinstance(order, Difference):
            return order
        if len(expected.index) != len(got.index):
            return Difference(f"has {len(got.index):,} rows, not {len(expected.index):,}")
        ignore, columns = by.options.ignore, [got.columns[at] for at in order]
        if "row_order" in ignore or by.options.any_order:
            difference = _unordered_rows(expected, got.index, columns, by.in_order)
        else:
            difference = _ordered_rows(expected, got.index, columns, by)
        for label, wanted, at in zip(expected.labels, expected.dtypes, order):
            found = got.dtypes[at]
            if not difference and wanted and found and wanted != found and "dtypes" not in ignore:
                where = "" if expected.is_series else f" in column {by.show(label)}"
                return Difference(f"has dtype {found}{where}, not {wanted}")
        return difference

    def conversion(self, expected: Any, got: Any) -> str:
        is_column = type(got) is PandasTable and got.is_series
        return ".tolist()" if is_column and type(expected) is list else ""

    def name(self, value: Any) -> str:
        return "Series" if value.is_series else "DataFrame"

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        def column(at: Any) -> Iterable[str]:
            return chain(show_part(value.labels[at]), [": "], show_part(value.columns[at]))

        data = (
            show_part(value.columns[0])
            if value.is_series
            else joined("{", range(len(value.labels)), "}", column)
        )
        is_plain = value.index == list(range(len(value.index)))
        index = () if is_plain else chain([", index="], show_part(value.index))
        return chain([f"pd.{self.name(value)}("], data, index, [")"])


def _column_order(
    expected: PandasTable, got: PandasTable, by: "Comparison"
) -> list[int] | Difference:
    """Where each expected column is in `got`."""
    wanted, found = ([by.show(label, 200) for label in one.labels] for one in (expected, got))
    if wanted == found:
        return list(range(len(found)))
    places = {label: at for at, label in enumerate(found)}
    complaints = [f"lacks the column {label}" for label in wanted if label not in places][:1]
    extra = set(found) - set(wanted)
    complaints += [f"has an extra column {label}" for label in found if label in extra][:1]
    if complaints or len(wanted) != len(found) or "column_order" not in by.options.ignore:
        order = (
            f"has its columns in the order {by.show(got.labels)}, not {by.show(expected.labels)}"
        )
        return Difference(" and ".join(complaints) or order)
    return [places[label] for label in wanted]


def _ordered_rows(
    expected: PandasTable, index: list[Any], columns: list[list[Any]], by: "Comparison"
) -> Difference | None:
    """Names the first row that differs, and in it the first column."""
    has_index, show = "index" not in by.options.ignore, by.show
    pairs = [*[(expected.index, index)] * has_index, *zip(expected.columns, columns)]
    firsts = [
        (row, at - has_index)
        for at, (wanted, found) in enumerate(pairs)
        if (row := _first_unequal(wanted, found, by)) is not None
    ]
    if not firsts:
        return None
    row, at = min(firsts)
    if at < 0:
        return Difference(
            f"has the index {show(index[row])} at position {row:,}, not {show(expected.index[row])}"
        )
    place = f"row {show(index[row])}" if has_index else f"the row at position {row:,}"
    place += "" if expected.is_series else f", column {show(expected.labels[at])}"
    found, wanted = (_cell(one[at][row], by) for one in (columns, expected.columns))
    return Difference(f"has {found} in {place}, not {wanted}")


def _first_unequal(expected: list[Any], got: list[Any], by: "Comparison") -> int | None:
    for row, (left, right) in enumerate(zip(expected, got)):
        is_same = type(left) is type(right) and type(left) in (int, float, str) and left == right
        if not is_same and by.values(left, right, ANY):
            return row
    return None


def _cell(value: Any, by: "Comparison") -> str:
    return "a missing value" if value is None else by.show(value)


def _unordered_rows(
    expected: PandasTable, index: list[Any], columns: list[list[Any]], by: "Comparison"
) -> Difference | None:
    """An index that only numbers the rows says nothing once they may move, so it is left out."""
    has_index = "index" not in by.options.ignore and expected.index != list(range(len(index)))
    wanted = list(zip(*[expected.index] * has_index, *expected.columns))
    found = list(zip(*[index] * has_index, *columns))
    missing, extra = by.unpaired(wanted, found, by.matcher(ANY))
    if missing is None or extra is None:
        return None
    labels = ["index"] * has_index + (["value"] if expected.is_series else expected.labels)
    lacking, spare = (
        ", ".join(f"{label}={by.show(cell, 30)}" for label, cell in zip(labels[:8], row))
        for row in (wanted[missing], found[extra])
    )
    return Difference(f"lacks the row ({lacking}), and has an extra row ({spare})")


TYPES = _Missing(), _Label(), _Table()
