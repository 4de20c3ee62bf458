"""Draws a case of one or two dimensions, with the first wrongly assigned point."""

WIDTH, MARGIN, MAX_MARKS = 400, 56, 60
STYLE = """
svg { --ink: #5b6577; --centroid: #3452d1; --right: #12703c; --wrong: #b42330 }
@media (prefers-color-scheme: dark) {
  svg { --ink: #9ba5b7; --centroid: #93a8ff; --right: #6fd79a; --wrong: #ff929a }
}
text { font: 15px system-ui, sans-serif; text-anchor: middle; fill: var(--ink) }
circle { fill: var(--ink) } rect { fill: var(--centroid) } circle.wrong { fill: var(--wrong) }
path { fill: none; stroke: var(--ink); stroke-width: 2; opacity: .3 }
path.right { stroke: var(--right); opacity: 1 }
path.wrong { stroke: var(--wrong); stroke-dasharray: 5 4; opacity: 1 }
tspan.right { fill: var(--right) } tspan.wrong { fill: var(--wrong) }
tspan.centroid, text.centroid { fill: var(--centroid) }
"""


def draw(arguments, expected, got):
    points, centroids = arguments
    if len(points[0]) > 2 or len(points) + len(centroids) > MAX_MARKS:
        return None
    if type(got) is not list or len(got) != len(points) or {type(x) for x in got} != {int}:
        return None
    height = 280 if len(points[0]) == 2 else 190
    places = _places(points + centroids, height)
    dots, squares = places[: len(points)], places[len(points) :]
    if len(points[0]) == 1:  # On two rows, so that equal positions stay apart.
        dots, squares = [(x, y + 40) for x, y in dots], [(x, y - 40) for x, y in squares]
    wrong = next((at for at, label in enumerate(expected or []) if got[at] != label), None)
    marks = [
        _link(dot, squares[label], "wrong" if at == wrong else "")
        for at, (dot, label) in enumerate(zip(dots, got))
        if 0 <= label < len(squares)
    ]
    legend = '● points  <tspan class="centroid">■ centroids</tspan>'
    if wrong is not None:
        marks.append(_link(dots[wrong], squares[expected[wrong]], "right"))
        legend += (
            '  <tspan class="right">— expected</tspan>  <tspan class="wrong">- - yours</tspan>'
        )
    # Equal centroids share one square, since moving either would change which looks nearer.
    for x, y in dict.fromkeys(squares):
        at = ", ".join(str(index) for index, place in enumerate(squares) if place == (x, y))
        marks.append(f'<rect x="{x - 7}" y="{y - 7}" width="14" height="14" rx="2"/>')
        marks.append(f'<text class="centroid" x="{x}" y="{y - 13}">{at}</text>')
    for at, (x, y) in enumerate(dots):
        marks.append(f'<circle class="{"wrong" * (at == wrong)}" cx="{x}" cy="{y}" r="5"/>')
    if wrong is not None:
        marks.append(f'<text x="{dots[wrong][0]}" y="{dots[wrong][1] + 22}">point {wrong}</text>')
    marks.append(f'<text x="{WIDTH / 2}" y="{height - 8}" xml:space="preserve">{legend}</text>')
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}">'
    return f"{opening}<style>{STYLE}</style>{''.join(marks)}</svg>"


def _places(rows, height):
    """One scale for both axes, so that distances look as they are."""
    xs, ys = [row[0] for row in rows], [row[1] if len(row) == 2 else 0 for row in rows]
    rooms = ((xs, WIDTH - 2 * MARGIN), (ys, height - 2 * MARGIN))
    scales = [room / (max(axis) - min(axis)) for axis, room in rooms if max(axis) > min(axis)]
    scale = min(scales, default=0)
    middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    return [
        (round(WIDTH / 2 + (x - middle_x) * scale), round(height / 2 - 14 - (y - middle_y) * scale))
        for x, y in zip(xs, ys)
    ]


def _link(start, end, look):
    return f'<path class="{look}" d="M{start[0]} {start[1]}L{end[0]} {end[1]}"/>'
