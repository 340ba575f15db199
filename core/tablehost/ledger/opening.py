"""From what `--db` says to a ledger."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tablehost.ledger.rows import Ledger, LedgerError
from tablehost.ledger.sqlite import SQLiteLedger

if TYPE_CHECKING:
    from tablehost.ledger.postgres import PostgresLedger


def is_url(db: str) -> bool:
    return "://" in db


def path_of(db: str) -> Path:
    return Path(os.path.expanduser(db))  # noqa: PTH111 - Path's own raises for an unknown user


def open_ledger(db: str) -> Ledger:
    """The store at a SQLite path or a `postgresql://` URL."""
    return open_postgres(db) if is_url(db) else SQLiteLedger(path_of(db))


def open_postgres(url: str) -> "PostgresLedger":
    if not url.startswith(("postgresql://", "postgres://")):
        raise LedgerError(
            "A database's URL must start with postgresql://, as in postgresql://user@host/name."
        )
    try:
        from tablehost.ledger.postgres import PostgresLedger
    except ImportError:
        raise LedgerError('PostgreSQL needs its driver. Install it: pip install "psycopg[binary]"') from None
    return PostgresLedger(url)
