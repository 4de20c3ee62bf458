"""Dates, times and spans of time."""

import datetime
from typing import Any

from judge.values.value_type import Encode, ValueType


class _Time(ValueType):
    def __init__(self, plain: Any, mark: int) -> None:
        self._plain, self.mark, name = plain, mark, plain.__name__
        self.classes, self.kinds = (f"datetime.{name}",), (name,)
        self.constructors = {name: plain, f"datetime.{name}": plain}

    def encode(self, value: Any, encode_part: Encode) -> object:
        return self.marked(self._plain.isoformat(value))

    def decode(self, fields: list[Any]) -> object:
        return self._plain.fromisoformat(fields[0])

    def from_number(self, number: float) -> Any:
        """Around a leap day, since the ends of months and years are where mistakes show."""
        moment = datetime.datetime(2024, 2, 29) + datetime.timedelta(minutes=round(number * 7200))
        return {"date": moment.date(), "time": moment.time()}.get(self.kinds[0], moment)

    def group(self, value: Any) -> str:
        return "" if getattr(value, "tzinfo", None) else str(value)


class _Span(_Time):
    def encode(self, value: Any, encode_part: Encode) -> object:
        return self.marked(value.days, value.seconds, value.microseconds)

    def decode(self, fields: list[Any]) -> object:
        return datetime.timedelta(*fields)

    def from_number(self, number: float) -> Any:
        return datetime.timedelta(minutes=round(number * 60))


TYPES = (
    _Time(datetime.date, 10),
    _Time(datetime.time, 11),
    _Time(datetime.datetime, 12),
    _Span(datetime.timedelta, 13),
)
