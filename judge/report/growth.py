"""Measured growth as a table of exponents and a small plot."""

import math

from judge.model import Curve, Growth, Trend
from judge.report.style import Style

_ROWS, _COLUMNS = 8, 44
_WORSE = 0.5


def growth_lines(growth: Growth, style: Style) -> list[str]:
    if not growth.trends:
        return style.paragraph(growth.note, lead="  Growth: ")
    lines = ["  " + style(f"{'Growth':14}{'yours':>8}{'reference':>11}{'declared':>10}", "bold")]
    for trend in growth.trends:
        figures = trend.submission.exponent, trend.reference.exponent, trend.declared
        texts = ["–" if one is None else f"{one:z.2f}" for one in figures]
        row = "".join(map(str.rjust, texts, (8, 11, 10)))
        label = style(f"{trend.measure} in {trend.size}")
        lines.append(f"  {label:14}{row}{_remark(trend, style)}")
    formulas = ", ".join(f"{name} O({text})" for name, text in growth.declared.items())
    lines += style.paragraph("These are exponents: 1 is linear, 2 is quadratic.", "dim")
    lines += style.paragraph(f"Declared: {formulas}.", "dim") if formulas else []
    plottable = [one for one in growth.trends if one.submission.exponent is not None]
    worst = max(plottable, key=lambda one: _excess(one) > _WORSE, default=None)
    return [*lines, "", *_plot(worst, style)] if worst else lines


def _excess(trend: Trend) -> float:
    ours = trend.submission.exponent
    usual = [one for one in (trend.reference.exponent, trend.declared) if one is not None]
    return ours - max(usual) if ours is not None and usual else 0


def _remark(trend: Trend, style: Style) -> str:
    remarks = ["grows faster than it should"] * (_excess(trend) > _WORSE)
    if trend.submission.exponent is None:
        remarks.append("too few sizes could be measured")
    elif trend.submission.poor_fit:
        remarks.append("poor fit: a rough figure")
    return "   " + style("; ".join(remarks), "yellow") if remarks else ""


def _plot(trend: Trend, style: Style) -> list[str]:
    marks = ((trend.reference, style("·", "dim")), (trend.submission, style("●", "cyan")))
    sizes, amounts = zip(*_positive(trend.reference), *_positive(trend.submission))
    grid = [[" "] * _COLUMNS for _ in range(_ROWS)]
    for curve, mark in marks:
        for size, amount in _positive(curve):
            grid[-1 - _cell(amount, amounts, _ROWS)][_cell(size, sizes, _COLUMNS)] = mark
    labels = [
        _amount(max(amounts), trend.measure),
        *[""] * (_ROWS - 2),
        _amount(min(amounts), trend.measure),
    ]
    first, last = f"{trend.size} = {min(sizes):,}", f"{max(sizes):,}"
    return [
        "  "
        + style(
            f"{trend.measure} against {trend.size}, on log scales: ● yours, · reference", "dim"
        ),
        *(f"  {label:>10} │{''.join(row)}".rstrip() for label, row in zip(labels, grid)),
        f"  {'':10} └{'─' * _COLUMNS}",
        f"  {'':12}{style(first)}{last:>{max(_COLUMNS - len(first), 1)}}",
    ]


def _positive(curve: Curve) -> list[tuple[int, float]]:
    return [point for point in curve.points if point[1] > 0]


def _cell(value: float, values: tuple[float, ...], cells: int) -> int:
    span = math.log(max(values) / min(values)) or 1
    return round(math.log(value / min(values)) / span * (cells - 1))


def _amount(value: float, measure: str) -> str:
    scaled, unit = (value * 1000, "ms") if measure == "time" else (value / 1024, "kB")
    return f"{scaled:,.0f} {unit}" if scaled >= 10 else f"{scaled:.2g} {unit}"
