"""Stages as an inline SVG, which needs no script. One column, so that it fits a phone."""

from collections.abc import Mapping, Sequence
from html import escape

_HEIGHT = 36
_STEP = 68
_LETTER = 9
_BULGE = 22
_MARGIN = 4


def diagram(stages: Mapping[str, Sequence[str]]) -> str:
    """The next stage is a straight arrow; jumps ahead curve to the right, and ways back to the left."""
    row = {stage: n for n, stage in enumerate(stages)}
    edges = [(stage, after) for stage, nexts in stages.items() for after in nexts]
    spans = [row[after] - row[stage] for stage, after in edges]
    width = max(120, _LETTER * max(len(stage.encode()) for stage in stages) + 32)
    left = max((_reach(span) for span in spans if span < 1), default=0) + _MARGIN
    right = max((_reach(span) for span in spans if span > 1), default=0) + _MARGIN
    size = left + width + right, _STEP * (len(stages) - 1) + _HEIGHT + 2 * _MARGIN
    spoken = "; ".join(f"{stage} → {after}" for stage, after in edges)
    return "".join(
        [
            f'<figure class="stages"><svg role="img" aria-label="{escape(spoken)}" width="{size[0]}" '
            f'viewBox="{-left} {-_MARGIN} {size[0]} {size[1]}">'
            '<defs><marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" '
            'orient="auto"><polygon points="0,0 8,4 0,8"/></marker></defs>',
            *(
                f'<path class="{"onward" if stages[b] or row[b] == row[a] + 1 else "exit"}" '
                f'marker-end="url(#arrow)" d="{_edge(row[a], row[b], width)}"/>'
                for a, b in edges
            ),
            *(_node(stage, row[stage], width, ends=not nexts) for stage, nexts in stages.items()),
            "</svg></figure>",
        ]
    )


def _reach(span: int) -> int:
    return _BULGE * (min(abs(span), 6) + 1)


def _edge(start: int, end: int, width: int) -> str:
    if end == start + 1:
        return f"M{width // 2} {start * _STEP + _HEIGHT}V{end * _STEP}"
    # Arrows leave and arrive at different heights, so that a head never hides a tail.
    side, way = (width, 1) if end > start else (0, -1)
    leaves, arrives = start * _STEP + _HEIGHT // 2 + 8 * way, end * _STEP + _HEIGHT // 2 - 8 * way
    far = side + way * _reach(end - start) * 4 // 3
    return f"M{side} {leaves}C{far} {leaves} {far} {arrives} {side} {arrives}"


def _node(stage: str, row: int, width: int, *, ends: bool) -> str:
    look = "first" if row == 0 else "last" if ends else "between"
    return (
        f'<g class="{look}" transform="translate(0 {row * _STEP})">'
        f'<rect width="{width}" height="{_HEIGHT}" rx="{_HEIGHT // 2 if ends else 8}"/>'
        f'<text x="{width // 2}" y="{_HEIGHT // 2}">{escape(stage)}</text></g>'
    )
