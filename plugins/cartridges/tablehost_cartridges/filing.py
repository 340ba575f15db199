"""Sorting a list under headings by number, so that whoever sorts cannot drop or reword an item."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from tablehost import folded

_HEADING = 60
_SPAN = re.compile(r"(?<!\d)(\d{1,9})(?!\d)(?: ?[-–—~到至] ?(\d{1,9}))?")
# Matched against the reversed line, which finds its last run of numbers in one pass.
_LAST_NUMBERS = re.compile(r"(?:[\d\s,，、.。#&和到至~～–—-]|dna )*")


def filed(things: Sequence[str], instructions: Sequence[str]) -> list[list[str]]:
    """A `[heading, numbered item]` for each thing, heading by heading. Those under none come last."""
    spellings: dict[str, str] = {}
    places = [""] * len(things)
    for heading, numbers in _read(instructions):
        for first, last in _SPAN.findall(unicodedata.normalize("NFKC", numbers)):
            for index in range(max(int(first), 1) - 1, min(int(last or first), len(things))):
                places[index] = heading and spellings.setdefault(folded(heading), heading)
    order = {heading: n for n, heading in enumerate([*spellings.values(), ""])}
    rows = [[places[index], f"{index + 1}. {thing}"] for index, thing in enumerate(things)]
    return sorted(rows, key=lambda row: order[row[0]])


def _read(instructions: Sequence[str]) -> Iterator[tuple[str, str]]:
    for line in re.split(r"[\r\n;；]", "\n".join(instructions)):
        heading, colon, numbers = line.replace("：", ":").rpartition(":")
        if not colon:
            tail = _LAST_NUMBERS.match(line[::-1])
            cut = len(line) - (tail.end() if tail else 0)
            heading, numbers = line[:cut], line[cut:]
        yield heading.strip(' \t"“”[]【】')[:_HEADING], numbers
