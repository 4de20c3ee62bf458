"""The report that a person reads in a terminal."""

from itertools import zip_longest
from typing import NamedTuple

from judge.model import Counterexample, Result, Standing, Verdict
from judge.report.style import Style
from judge.values.display import counted, show, show_call

_MAX_CALL = 1500
_MAX_VALUE = 400
_PREVIEW = 50
_MAX_PRINTED_LINES = 10
_MAX_TEXT_LINES = 14
_MAX_GROUPS = 12


class ShownExample(NamedTuple):
    """A counterexample as text that is short enough to read."""

    call: str
    sizes: str  # Given where the call is too long to show.
    expected_label: str
    expected: str
    got: str
    blocks: list[tuple[str, str]]  # Texts of several lines, each with its label.


def to_text(result: Result, style: Style | None = None) -> str:
    style = style or Style()
    sections = [
        [_headline(result, style)],
        _call(result.counterexample, style) if result.counterexample else [],
        _traceback(result, style) + _reason(result, style),
        _printed(result.printed, style),
        [line for hint in result.hints for line in style.paragraph(hint, "cyan", lead="  Hint: ")],
        _groups(result, style),
        _growth(result, style),
        [line for note in _notes(result) for line in style.paragraph(note, "dim", lead="  Note: ")],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def total_text(standing: Standing, style: Style) -> str:
    """The points of a whole assignment, before any lateness."""
    assignment = standing.assignment

    def points(earned: float | None, possible: float) -> str:
        return "no score" if earned is None else f"{round(earned, 2):g}/{possible:g} points"

    lines = [style(f"{assignment.title}: {points(standing.total, assignment.max_total)}", "bold")]
    for grade in standing.grades:
        earned = points(grade.points, assignment.points[grade.problem])
        lines.append(
            "  " + style(f"{grade.problem}: {earned if grade.attempt else 'not in this file'}")
        )
    return "\n".join(lines) + "\n"


def _headline(result: Result, style: Style) -> str:
    mark, colour = {Verdict.AC: ("✓", "green"), Verdict.JE: ("!", "yellow")}.get(
        result.verdict, ("✗", "red")
    )
    score = "no score" if result.score is None else f"{result.score:g}/{result.max_score}"
    parts = [style(f"{mark} {result.verdict.meaning}", "bold", colour), style(result.problem)]
    parts.append(style(score, "bold"))
    if result.seed:
        parts.append(style(f"seed {result.seed}", "dim"))
    if not result.confined:
        parts.append(style("not sandboxed", "yellow"))
    return "   ".join(parts)


def describe_example(example: Counterexample, *, is_checked: bool = True) -> ShownExample:
    arguments = list(example.args.values())
    call, sizes = show_call(example.function, arguments, _MAX_CALL), ""
    is_long = len(call) > _MAX_CALL and not example.steps
    if example.steps:
        call = "\n".join(example.steps)
    if is_long:
        previews = ", ".join(show(argument, _PREVIEW) for argument in arguments)
        call = f"{example.function}({previews})"
        sizes = ", ".join(f"{name} = {size:,}" for name, size in example.sizes.items())
    expected = f"raises {example.raises}" if example.raises else show(example.expected, _MAX_VALUE)
    got = show(example.got, _MAX_VALUE) if example.returned else ""
    if not is_checked or (
        example.expected is None
        and not (example.raises or example.returned)
        and (example.steps or example.texts)
    ):
        expected = ""
    elif (is_long and not got) or (expected == got and len(got) <= _MAX_VALUE):
        expected = got = ""  # The fault lies elsewhere.
    label = "one answer" if example.one_of_many else "expected"
    return ShownExample(call, sizes, label, expected, got, _blocks(example))


def _blocks(example: Counterexample) -> list[tuple[str, str]]:
    blocks = [(label, _some_lines(text, 0)) for label, text in example.given.items()]
    if any(example.texts[1:]):
        name, *texts = example.texts
        pairs = zip_longest(*(text.split("\n") for text in texts), fillvalue="")
        first = next((at for at, (a, b) in enumerate(pairs) if a.rstrip() != b.rstrip()), 0)
        start = first - 3 if first >= _MAX_TEXT_LINES - 2 else 0
        labels = f"{'one right' if example.one_of_many else 'expected'} {name}", f"your {name}"
        blocks += [(label, _some_lines(text, start)) for label, text in zip(labels, texts)]
    return blocks


def _some_lines(text: str, start: int) -> str:
    lines, stop = text.removesuffix("\n").split("\n"), start + _MAX_TEXT_LINES
    return "\n".join(["…"] * bool(start) + lines[start:stop] + ["…"] * (len(lines) > stop))


def summary_of_passes(result: Result) -> str:
    passed = [case.verdict for case in result.cases].count(Verdict.AC)
    return f"{counted(passed, 'case')} passed. {slowest_time(result)}".rstrip()


def slowest_time(result: Result) -> str:
    times = [case.time_ms for case in result.cases if case.time_ms is not None]
    if not times:
        return ""
    which = "call" if len(times) == len(result.cases) else "example"
    taken = f"{max(times):,.0f} ms" if max(times) >= 1 else "under 1 ms"
    return f"The slowest {which} took {taken} of the {result.time_limit_ms:,g} ms allowed."


def _call(example: Counterexample, style: Style) -> list[str]:
    shown = describe_example(example)
    lines = ["  " + style(line, "bold") for line in shown.call.split("\n")]
    for label, text in shown.blocks:
        lines += _quoted(label, text.split("\n") if text else [], style)
    lines += ["  " + style(f"with {shown.sizes}", "dim")] if shown.sizes else []
    rows = ((shown.expected_label, shown.expected, "green"), ("returned", shown.got, "red"))
    width = len(shown.expected_label)
    return lines + [f"  {label:{width}}  {style(text, look)}" for label, text, look in rows if text]


def _traceback(result: Result, style: Style) -> list[str]:
    lines = []
    for step in result.traceback:
        function = f", in {step.function}" if step.function else ""
        lines.append("  " + style(step.place + function, "dim"))
        if step.text:
            lines.append("    " + style(step.text))
        if step.column:
            indent = " " * len(style(step.text[: step.column - 1]))
            lines.append(f"    {indent}{style('^', 'red')}")
    return lines


def _reason(result: Result, style: Style) -> list[str]:
    if not result.reason:
        return []
    lines = style.paragraph(result.reason)
    if result.verdict is Verdict.JE:
        lines += style.paragraph("This is not the submission's fault.", "dim")
    return lines


def _printed(printed: str, style: Style) -> list[str]:
    if not printed.strip():
        return []
    lines = printed.rstrip("\n").replace("\r\n", "\n").split("\n")
    if len(lines) > _MAX_PRINTED_LINES:
        lines = [*lines[: _MAX_PRINTED_LINES // 2], "…", *lines[1 - _MAX_PRINTED_LINES // 2 :]]
    return _quoted("printed", lines, style)


def _quoted(label: str, lines: list[str], style: Style) -> list[str]:
    room = style.width - 6
    cut = [line[:room] + "…" * (len(line) > room) for line in lines]
    return [
        "  " + style(label, "dim"),
        *(f"  {style('│', 'dim')} {style(line)}" for line in cut),
    ]


def _groups(result: Result, style: Style) -> list[str]:
    if result.accepted:
        return ["  " + summary_of_passes(result)]
    if result.counterexample is None and not result.from_hidden_case:
        return []
    groups = list(result.groups)
    if len(groups) > _MAX_GROUPS:
        groups = [group for group in groups if group.verdict not in (Verdict.AC, None)]
    shown = groups[:_MAX_GROUPS]
    width = max(len(style(group.name)) for group in shown)
    scores = [f"{group.score:g}/{group.max_score:g}" for group in shown]
    lines, score_width = [], max(map(len, scores))
    for group, score in zip(shown, scores):
        mark = {Verdict.AC: style("✓", "green"), None: "·"}.get(group.verdict, style("✗", "red"))
        meaning = group.verdict.meaning.lower() if group.verdict else "not run"
        remark = "" if group.verdict is Verdict.AC else "  " + style(meaning, "dim")
        lines.append(f"  {mark} {style(group.name):{width}}  {score:>{score_width}}{remark}")
    if len(shown) < len(result.groups):
        passed = sum(group.verdict is Verdict.AC for group in result.groups)
        lines.append("  " + style(f"{passed:,} of {len(result.groups):,} groups passed.", "dim"))
    return lines


def _growth(result: Result, style: Style) -> list[str]:
    if result.growth is None:
        return []
    from judge.report.growth import growth_lines

    return growth_lines(result.growth, style)


def _notes(result: Result) -> list[str]:
    unconfined = "The code ran unconfined, with the time limit alone."
    return [*result.notes, *([] if result.confined else [unconfined])]
