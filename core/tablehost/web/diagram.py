"""Stages as an inline SVG, which needs no script. One column, so that it fits a phone."""

from collections.abc import Mapping, Sequence
from html import escape
from unicodedata import east_asian_width

Graph = Mapping[str, Sequence[str]]

_HEIGHT = 36
_STEP = 60
_LETTER = 8
_LANE = 16
_BEND = 6
_MARGIN = 4


def common_exits(stages: Graph) -> list[str]:
    """The ends that most stages lead to. An arrow from each would drown the main course."""
    ways_in = {end: sum(end in nexts for nexts in stages.values()) for end in stages if not stages[end]}
    going_on = len(stages) - len(ways_in)
    return [end for end, count in ways_in.items() if count > max(2, going_on / 2)]


def diagram(stages: Graph, names: Mapping[str, str]) -> str:
    """The next stage is a straight arrow; jumps ahead run on the right, and ways back on the left.

    The `common_exits` hang from a frame around all the other stages.
    """
    label = {stage: names.get(stage, stage) for stage in stages}
    exits = common_exits(stages)
    row = {stage: n for n, stage in enumerate(s for s in stages if s not in exits)}
    edges = [(row[stage], row[after]) for stage in row for after in stages[stage] if after in row]
    ahead = _lanes([(a, b) for a, b in edges if b > a + 1])
    back = _lanes([(a, b) for a, b in edges if b <= a])
    exit_width = max((_width(label[end]) for end in exits), default=0)
    width = max(140, exit_width * len(exits), *map(_width, label.values()))
    pad = _LANE if exits else 0
    left, right = (pad + _LANE * max(lanes.values(), default=0) for lanes in (back, ahead))
    bottom = _STEP * (len(row) - 1) + _HEIGHT + pad

    parts = [_arrow(_edge(a, b, width, (ahead if b > a else back).get(b, 0)), b <= a) for a, b in edges]
    for stage, n in row.items():
        look = "first" if n == 0 else "between" if stages[stage] else "last"
        parts.append(_node(label[stage], 0, n * _STEP, width, look))
    if exits:
        box = f'x="{-left}" y="{-pad}" width="{left + width + right}" height="{bottom + pad}"'
        parts.insert(0, f'<rect class="frame" {box} rx="14"/>')
        share, top = width // len(exits), bottom + _STEP - _HEIGHT
        for n, end in enumerate(exits):
            parts.append(_arrow(f"M{n * share + share // 2} {bottom}V{top}"))
            parts.append(_node(label[end], n * share + _MARGIN, top, share - 2 * _MARGIN, "last"))
        bottom += _STEP

    size = left + width + right + 2 * _MARGIN, pad + bottom + 2 * _MARGIN
    spoken = "; ".join(f"{label[a]} → {label[b]}" for a, nexts in stages.items() for b in nexts)
    return (
        f'<figure class="stages" data-search-exclude><svg role="img" aria-label="{escape(spoken)}" '
        f'width="{size[0]}" viewBox="{-left - _MARGIN} {-pad - _MARGIN} {size[0]} {size[1]}">'
        '<defs><marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="5" markerHeight="5" '
        f'orient="auto"><polygon points="0,0 8,4 0,8"/></marker></defs>{"".join(parts)}</svg></figure>'
    )


def _lanes(edges: Sequence[tuple[int, int]]) -> dict[int, int]:
    """By the row that they lead to, the lane that arrows share. Short ones run nearest to the boxes."""
    spans: dict[int, set[int]] = {}
    for start, end in edges:
        spans.setdefault(end, set()).update(range(min(start, end), max(start, end) + 1))
    lanes: dict[int, int] = {}
    for end in sorted(spans, key=lambda end: len(spans[end])):
        taken = {lane for other, lane in lanes.items() if spans[other] & spans[end]}
        lanes[end] = min(set(range(2, len(spans) + 2)) - taken)
    return lanes


def _edge(start: int, end: int, width: int, lane: int) -> str:
    if end == start + 1:
        return f"M{width // 2} {start * _STEP + _HEIGHT}V{end * _STEP}"
    side, way = (width, 1) if end > start else (0, -1)
    # Arrows leave and arrive at different heights, so that a head never hides a tail.
    leaves, arrives = start * _STEP + _HEIGHT // 2 + 7 * way, end * _STEP + _HEIGHT // 2 - 7 * way
    far = side + way * lane * _LANE
    across, down = way * _BEND, _BEND if arrives > leaves else -_BEND
    return (
        f"M{side} {leaves}H{far - across}q{across} 0 {across} {down}"
        f"V{arrives - down}q0 {down} {-across} {down}H{side}"
    )


def _arrow(path: str, back: bool = False) -> str:
    return f'<path class="{"back" if back else "onward"}" marker-end="url(#arrow)" d="{path}"/>'


def _width(label: str) -> int:
    return _LETTER * sum(2 if east_asian_width(letter) in "WF" else 1 for letter in label) + 36


def _node(label: str, x: int, y: int, width: int, look: str) -> str:
    return (
        f'<g class="{look}" transform="translate({x} {y})">'
        f'<rect width="{width}" height="{_HEIGHT}" rx="{_HEIGHT // 2 if look == "last" else 8}"/>'
        f'<text x="{width // 2}" y="{_HEIGHT // 2}">{escape(label)}</text></g>'
    )
