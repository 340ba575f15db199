"""Many rows in one statement: sqlite3's `executemany` waits for the interpreter's lock after every row."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

_ROW = re.compile(r"(?<=VALUES )\([^)]*\)")
_MOST_ROWS = 128


def in_bulk(statement: str, rows: Sequence[Sequence[Any]]) -> Iterator[tuple[str, list[Any]]]:
    """The statements, each with its values, that do what `statement` would do for each of the rows."""
    row = _ROW.search(statement)
    done = 0
    while left := len(rows) - done:
        # Powers of two, so that the statements are few enough to stay prepared.
        count = min(_MOST_ROWS, 1 << left.bit_length() - 1) if row else 1
        text = (
            statement[: row.end()] + f", {row[0]}" * (count - 1) + statement[row.end() :]
            if row
            else statement
        )
        yield text, list(chain.from_iterable(rows[done : done + count]))
        done += count
