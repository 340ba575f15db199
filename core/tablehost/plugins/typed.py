"""Lists and tables as people type them."""

import re

from tablehost.refusal import Refusal
from tablehost.text import Text


def split_items(typed: str, field: str) -> list[str]:
    """One item a line. A single line is split at its commas, semicolons or tabs."""
    lines = _lines(typed)
    if len(lines) != 1:
        return lines
    if number := re.search(r"(?<!\d)\d+[,，]\d{3}(?!\d)", lines[0]):
        message = Text(
            "“{number}” could be one number or two items. Put each item on a line of its own.",
            "“{number}”可能是一个数，也可能是两项。请每行写一项。",
        )
        raise Refusal("ambiguous_list", message.format(number=number[0]), field)
    return [item for part in re.split(r"[,，、;；\t]", lines[0]) if (item := part.strip())]


def split_rows(typed: str, field: str) -> list[list[str]]:
    """One row a line, with cells split at bars or tabs or, where there are none, at commas."""
    separator = r"[|｜\t]" if re.search(r"[|｜\t]", typed) else r"[,，]"
    rows = [line for line in typed.lstrip("\ufeff").splitlines() if line.strip()]
    return [[cell.strip() for cell in re.split(separator, row)] for row in rows]


def _lines(typed: str) -> list[str]:
    return [item for line in typed.lstrip("\ufeff").splitlines() if (item := line.strip())]
