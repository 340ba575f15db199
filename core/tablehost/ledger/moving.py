"""From a SQLite file to PostgreSQL: every row, or none."""

import hashlib
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

import psycopg

from tablehost.ledger.link import Connection, cause, connect
from tablehost.ledger.postgres import PostgresLedger
from tablehost.ledger.rows import LedgerError
from tablehost.ledger.sqlite import SQLiteLedger

_PATIENCE_SECONDS = 600
_COLUMNS = """
SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite_%' ORDER BY t.rowid, c.cid
"""


def move(source: Path, target: PostgresLedger) -> dict[str, int]:
    """Copy the file's rows, read them back, and only then commit. Returns how many each table got."""
    try:
        # Opening it as a server does checks its format, and keeps a server out until the copy is done.
        with (
            closing(SQLiteLedger(source)),
            closing(sqlite3.connect(source)) as file,
            connect(target.url, _PATIENCE_SECONDS, "SET idle_in_transaction_session_timeout = 0") as db,
            db.transaction(),
        ):
            tables: dict[str, list[str]] = {}
            for table, column in file.execute(_COLUMNS):
                tables.setdefault(table, []).append(column)
            return {table: _copy(file, db, table, columns) for table, columns in tables.items()}
    except psycopg.errors.UniqueViolation as error:
        what = "a shelved cartridge" if error.diag.table_name == "shelves" else "a room"
        raise LedgerError(
            f"{target.place} already has {what} that is in {source}, so nothing was copied."
            " Was this file moved before? If not, move it to an empty database."
        ) from None
    except psycopg.Error as error:
        raise LedgerError(f"Cannot copy to {target.place}: {cause(error)}.") from None
    except sqlite3.Error as error:
        raise LedgerError(f"Cannot read {source}: {error}. Nothing was copied.") from None


def _copy(file: sqlite3.Connection, db: Connection, table: str, columns: list[str]) -> int:
    # Text that people wrote may hold a NUL, so PostgreSQL keeps it as bytes.
    values = ", ".join("CAST(source AS BLOB)" if column == "source" else column for column in columns)
    # Held entries are replayed in the order of their rows.
    read = f"SELECT {values} FROM {table} {'ORDER BY rowid' if table == 'held' else ''}"
    names = ", ".join(columns)
    with db.cursor() as cursor, cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
        for row in file.execute(read):
            copy.write_row(row)
    with db.cursor("back", binary=True) as back:
        back.itersize = 500
        back.execute(f"SELECT {names} FROM {table} WHERE xmin = pg_current_xact_id()::xid")
        arrived = _fingerprint(back)
    if arrived != _fingerprint(file.execute(read)):
        raise LedgerError(f"The table {table} did not read back as it was written, so nothing was copied.")
    return arrived[0]


def _fingerprint(rows: Iterable[tuple[Any, ...]]) -> tuple[int, int]:
    """The rows' count, and a digest that does not depend on their order."""
    count = digest = 0
    for row in rows:
        count += 1
        digest += int.from_bytes(hashlib.blake2b(repr(row).encode(), digest_size=16).digest())
    return count, digest
