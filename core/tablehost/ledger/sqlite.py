"""The ledger in one SQLite file that only its owner can read."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from tablehost.ledger.bulk import in_bulk
from tablehost.ledger.rows import FORMAT, LedgerError, Stored, Write
from tablehost.ledger.sql import SQLLedger, statements

_APPLICATION = int.from_bytes(b"TblH")
_LOCK_SECONDS = 2
_READER_MS = 250
_LOG_PAGES = 4000
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE rooms (id TEXT PRIMARY KEY, founded REAL NOT NULL, due REAL) WITHOUT ROWID;
CREATE INDEX rooms_due ON rooms (due) WHERE due IS NOT NULL;
CREATE TABLE turns (
    room TEXT NOT NULL, position INTEGER NOT NULL, at REAL NOT NULL, events BLOB NOT NULL,
    UNIQUE (room, position));
CREATE TABLE snapshots (room TEXT PRIMARY KEY, position INTEGER NOT NULL, state BLOB NOT NULL);
CREATE TABLE lines (
    room TEXT NOT NULL, stream TEXT NOT NULL, number INTEGER NOT NULL, place INTEGER NOT NULL,
    line BLOB NOT NULL, UNIQUE (room, stream, number));
CREATE INDEX lines_place ON lines (room, stream, place);
CREATE TABLE held (room TEXT NOT NULL, handle TEXT NOT NULL, at REAL NOT NULL, event BLOB NOT NULL);
CREATE INDEX held_card ON held (room, handle);
-- Kept in the order of a keyed hash, so that nothing here says who made a move or when.
CREATE TABLE receipts (
    room TEXT NOT NULL, key BLOB NOT NULL, answer BLOB NOT NULL, PRIMARY KEY (room, key)) WITHOUT ROWID;
CREATE TABLE shelves (
    owner TEXT NOT NULL, key TEXT NOT NULL, at REAL NOT NULL, label BLOB NOT NULL, source TEXT NOT NULL,
    UNIQUE (owner, key));
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_ROOM_TABLES = """
SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'room'
"""


class SQLiteLedger(SQLLedger):
    shared = False

    def __init__(self, path: Path) -> None:
        with ExitStack() as stack:
            try:
                self._open(path, stack)
            except (OSError, sqlite3.Error) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise LedgerError(
                    f"Cannot use {path} as the database: {cause}. Choose another with --db."
                ) from None
            self._connections = stack.pop_all()

    def _open(self, path: Path, stack: ExitStack) -> None:
        def connect(target: Path, timeout: float) -> sqlite3.Connection:
            if not target.is_file():
                os.close(os.open(target, os.O_CREAT | os.O_WRONLY, 0o600))
            connection = sqlite3.connect(target, timeout, isolation_level=None, check_same_thread=False)
            return stack.enter_context(closing(connection))

        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._writer = writer = connect(path, _LOCK_SECONDS)
        fresh = check_format(writer, path)
        # SQLite's own lock on a second file: it works on every system and ends with the process.
        lock = connect(path.with_name(f"{path.name}.lock"), 0)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise LedgerError(
                f"Another Tablehost is serving {path}. Stop it, or choose another --db."
            ) from None
        writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            # An insert of many rows keeps the pages that it could undo, and they must not spill into a file.
            "PRAGMA temp_store = MEMORY;"
            # Each busy room rewrites the same few pages, which a longer log copies to the file only once.
            f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}; PRAGMA cache_size = {_LOG_PAGES}"
        )
        # The second also proves at start-up, rather than at the first move, that the file can be written.
        writer.executescript(_SCHEMA if fresh else f"PRAGMA user_version = {FORMAT}")
        # A crash may have come between an erasure and the emptying of the log.
        self._log_holds_erased = not fresh
        self._reader = connect(path, 0.1)
        # A connection of its own, or a cartridge could land inside a room's transaction.
        self._shelver = connect(path, 5)
        self._shelver.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")

    def commit(self, writes: Sequence[Write]) -> set[str]:
        db = self._writer
        try:
            db.execute("BEGIN IMMEDIATE")
            self._insert(writes)
            db.execute("COMMIT")
        except sqlite3.Error as error:
            db.rollback()
            raise LedgerError(f"Cannot write to the database: {error}.") from None
        if any(write.released for write in writes):
            # The write-ahead log still holds the pages that named the authors.
            self._empty_log(_READER_MS)
        elif self._log_holds_erased:
            self._empty_log(0)
        return set()

    def _insert(self, writes: Sequence[Write]) -> None:
        for statement, rows in statements(writes).items():
            for together, values in in_bulk(statement, rows):
                self._writer.execute(together, values)
        if any(write.released for write in writes):
            # Moving a row between pages leaves a copy that only emptying the table erases.
            waiting = self._writer.execute("SELECT * FROM held ORDER BY rowid").fetchall()
            self._writer.execute("DELETE FROM held")
            self._writer.executemany("INSERT INTO held VALUES (?, ?, ?, ?)", waiting)

    def erase(self, room: str) -> None:
        db = self._writer
        try:
            db.execute("BEGIN IMMEDIATE")
            db.execute("DELETE FROM rooms WHERE id = ?", (room,))
            for (table,) in db.execute(_ROOM_TABLES).fetchall():
                db.execute(f"DELETE FROM {table} WHERE room = ?", (room,))
            db.execute("COMMIT")
        except sqlite3.Error as error:
            db.rollback()
            raise LedgerError(f"Cannot write to the database: {error}.") from None
        self._empty_log(_READER_MS)

    def _empty_log(self, patience_ms: int) -> None:
        """Every room waits for this, so a long read such as a backup only puts it off to a later commit."""
        db = self._writer
        self._log_holds_erased = True
        db.execute(f"PRAGMA busy_timeout = {patience_ms}")
        with suppress(sqlite3.Error):
            self._log_holds_erased = bool(db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
        db.execute(f"PRAGMA busy_timeout = {_LOCK_SECONDS * 1000}")

    def load(self, room: str) -> Stored | None:
        snapshots = self._rows("SELECT position, state FROM snapshots WHERE room = ?", room)
        if not snapshots:
            return None
        position, snapshot = snapshots[0]
        turns = self._rows(
            "SELECT at, events FROM turns WHERE room = ? AND position > ? ORDER BY position", room, position
        )
        held = self._rows("SELECT at, event FROM held WHERE room = ? ORDER BY rowid", room)
        return Stored(position + len(turns), snapshot, turns, held)

    def _change_shelf(self, statement: str, *values: object) -> None:
        try:
            self._shelver.execute(statement, values)
        except sqlite3.Error as error:
            raise LedgerError(f"Cannot write to the database: {error}.") from None

    def listen(self, changed: Callable[[str, int], None], told: Callable[[str, bytes], None]) -> None:
        """No other server can open the file."""

    def tell(self, room: str, payload: bytes) -> None:
        """There is no other server to tell."""

    def lease(self, name: str, *, shared: bool = False) -> bool:
        return True

    def release(self, name: str) -> None:
        """Nobody is waiting for it."""

    def close(self) -> None:
        self._connections.close()

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._reader.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise LedgerError(f"Cannot read the database: {error}.") from None


def check_format(db: sqlite3.Connection, path: Path) -> bool:
    """Whether the file is still empty. One that is not ours, or from a later version, is left untouched."""
    if not db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        return True
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise LedgerError(f"{path} is another program's database. Choose another with --db.")
    if (found := db.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
        raise LedgerError(f"{path} has format {found} and this Tablehost reads {FORMAT}. Upgrade Tablehost.")
    return False
