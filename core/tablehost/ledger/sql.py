"""The SQL that SQLite and PostgreSQL share. A value's place is written `?`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from tablehost.ledger.rows import Write

_LINE = """INSERT INTO lines VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (room, stream, number) DO UPDATE SET place = excluded.place, line = excluded.line"""
_SNAPSHOT = """INSERT INTO snapshots VALUES (?, ?, ?)
    ON CONFLICT (room) DO UPDATE SET position = excluded.position, state = excluded.state"""
_SHELVE = """INSERT INTO shelves VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (owner, key)
    DO UPDATE SET at = excluded.at, label = excluded.label, source = excluded.source"""


def statements(writes: Sequence[Write]) -> dict[str, list[tuple[Any, ...]]]:
    """What stores the writes: the statements in order, each with its rows."""
    every: dict[str, list[tuple[Any, ...]]] = {
        "INSERT INTO rooms VALUES (?, ?, NULL)": [(w.room, w.at) for w in writes if w.founds],
        "INSERT INTO turns VALUES (?, ?, ?, ?)": [
            (w.room, w.position, w.at, w.events) for w in writes if w.events
        ],
        _LINE: [(w.room, *line) for w in writes for line in w.lines],
        "INSERT INTO held VALUES (?, ?, ?, ?)": [
            (w.room, handle, w.at, event) for w in writes for handle, event in w.held
        ],
        "DELETE FROM held WHERE room = ? AND handle = ?": [(w.room, h) for w in writes for h in w.released],
        "UPDATE rooms SET due = ? WHERE id = ?": [(*w.due, w.room) for w in writes if w.due],
        _SNAPSHOT: [(w.room, w.position, w.snapshot) for w in writes if w.snapshot],
        "INSERT INTO receipts VALUES (?, ?, ?)": [(w.room, *w.receipt) for w in writes if w.receipt],
    }
    return {statement: rows for statement, rows in every.items() if rows}


class SQLLedger(ABC):
    @abstractmethod
    def _rows(self, query: str, *values: object) -> list[Any]: ...

    @abstractmethod
    def _change_shelf(self, statement: str, *values: object) -> None: ...

    def receipt(self, room: str, key: bytes) -> bytes | None:
        rows = self._rows("SELECT answer FROM receipts WHERE room = ? AND key = ?", room, key)
        return rows[0][0] if rows else None

    def due(self, now: float) -> list[str]:
        return [room for (room,) in self._rows("SELECT id FROM rooms WHERE due <= ? ORDER BY due", now)]

    def touched(self, first: str, most: int) -> list[tuple[str, float]]:
        query = """SELECT id, founded,
            coalesce((SELECT at FROM turns WHERE room = id ORDER BY position DESC LIMIT 1), 0),
            coalesce((SELECT max(at) FROM held WHERE room = id), 0)
            FROM rooms WHERE id >= ? ORDER BY id LIMIT ?"""
        return [(room, max(times)) for room, *times in self._rows(query, first, most)]

    def order_of(self, room: str, stream: str, number: int) -> int | None:
        rows = self._rows(
            "SELECT place FROM lines WHERE room = ? AND stream = ? AND number = ?", room, stream, number
        )
        return rows[0][0] if rows else None

    def lines_before(self, room: str, stream: str, order: int, most: int) -> list[bytes]:
        query = (
            "SELECT line FROM lines WHERE room = ? AND stream = ? AND place < ? ORDER BY place DESC LIMIT ?"
        )
        return [line for (line,) in self._rows(query, room, stream, order, most)]

    def shelf(self, owner: str) -> list[bytes]:
        query = "SELECT label FROM shelves WHERE owner = ? ORDER BY at DESC"
        return [label for (label,) in self._rows(query, owner)]

    def shelved(self, owner: str, key: str) -> str | None:
        rows = self._rows("SELECT source FROM shelves WHERE owner = ? AND key = ?", owner, key)
        return rows[0][0] if rows else None

    def shelved_count(self) -> int:
        return int(self._rows("SELECT count(*) FROM shelves")[0][0])

    def shelve(self, owner: str, key: str, at: float, label: bytes, source: str) -> None:
        self._change_shelf(_SHELVE, owner, key, at, label, source)

    def unshelve(self, owner: str, key: str) -> None:
        self._change_shelf("DELETE FROM shelves WHERE owner = ? AND key = ?", owner, key)
