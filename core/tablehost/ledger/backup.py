"""A copy of a SQLite ledger as it was at one moment, taken while a server may be writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tablehost.ledger.rows import LedgerError
from tablehost.ledger.sqlite import check_format


class Backup(NamedTuple):
    rooms: int
    left_out: int
    """The entries on open anonymous cards. They name their authors, and a backup outlives the card."""


def back_up(database: Path, target: Path) -> Backup:
    """The target appears only once it is whole, checked and on disk. Raises LedgerError."""
    if not database.is_file():
        raise LedgerError(f"There is no database at {database}. Name yours with --db.")
    try:
        if os.path.lexists(target):
            raise FileExistsError
        with tempfile.TemporaryDirectory(prefix=".tablehost-backup-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            backup = _copy(database, draft)
            # Taking the name first fails if another program has taken it meanwhile.
            target.touch(0o600, exist_ok=False)
            draft.replace(target)
        if os.name == "posix":
            descriptor = os.open(target.parent, os.O_RDONLY)
            os.fsync(descriptor)
            os.close(descriptor)
    except FileExistsError:
        raise LedgerError(f"{target} exists, and a backup never overwrites. Choose a new name.") from None
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise LedgerError(f"Cannot back up {database} to {target}: {cause}.") from None
    return backup


def _copy(database: Path, draft: Path) -> Backup:
    """Row by row, since a copy of the pages would carry the anonymous entries along."""
    source = f"{database.resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(source, uri=True)) as live:
        if check_format(live, database):
            raise LedgerError(f"{database} is empty. Name your database with --db.")
    with closing(sqlite3.connect(draft.resolve().as_uri(), uri=True, isolation_level=None)) as db:
        db.execute("ATTACH ? AS live", (source,))
        db.execute("BEGIN")
        schema = db.execute("SELECT type, name, sql FROM live.sqlite_master WHERE sql NOT NULL").fetchall()
        for _, _, statement in schema:
            db.execute(statement)
        for kind, name, _ in schema:
            if kind == "table" and name != "held":
                db.execute(f'INSERT INTO main."{name}" SELECT * FROM live."{name}"')
        # A receipt would answer `ok` to a resent entry that was left out, and nothing says which are theirs.
        db.execute("DELETE FROM main.receipts WHERE room IN (SELECT room FROM live.held)")
        for mark in ("application_id", "user_version"):
            db.execute(f"PRAGMA main.{mark} = {db.execute(f'PRAGMA live.{mark}').fetchone()[0]}")
        counts = "SELECT (SELECT count(*) FROM main.rooms), (SELECT count(*) FROM live.held)"
        backup = Backup(*db.execute(counts).fetchone())
        db.execute("COMMIT")
    with closing(sqlite3.connect(draft)) as db:
        if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"the copy failed its check ({' '.join(verdict.split())})")
    return backup
