"""The ledger in PostgreSQL, which any number of servers can share."""

import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tablehost.ledger.link import Connection, Link, cause, connect
from tablehost.ledger.news import News
from tablehost.ledger.rows import ERASED, FORMAT, LedgerError, Stored, Write
from tablehost.ledger.sql import SQLLedger, statements

# Reads run on the loop that serves every room.
_READ_SECONDS = 1
_WRITE_SECONDS = 10
_DOUBT_SECONDS = 60
# Any read proves that the leases' connection lives, so a thousand rooms need not each ask.
_SURE_SECONDS = 0.05
_SCRUB_SECONDS = 1.0

# The columns are SQLite's, in its order, and then those that only a shared store needs.
_SCHEMA = f"""
CREATE TABLE about (name text PRIMARY KEY, value text NOT NULL);
INSERT INTO about VALUES ('format', '{FORMAT}');
CREATE TABLE writers (id text PRIMARY KEY, batch bigint NOT NULL, since timestamptz NOT NULL DEFAULT now());
CREATE TABLE rooms (
    id text PRIMARY KEY, founded float8 NOT NULL, due float8, version bigint NOT NULL DEFAULT 1);
CREATE INDEX rooms_due ON rooms (due) WHERE due IS NOT NULL;
CREATE TABLE turns (
    room text, position bigint, at float8 NOT NULL, events bytea NOT NULL, PRIMARY KEY (room, position));
CREATE TABLE snapshots (room text PRIMARY KEY, position bigint NOT NULL, state bytea NOT NULL);
CREATE TABLE lines (
    room text, stream text, number bigint, place bigint NOT NULL, line bytea NOT NULL,
    PRIMARY KEY (room, stream, number));
CREATE INDEX lines_place ON lines (room, stream, place);
CREATE TABLE held (
    room text NOT NULL, handle text NOT NULL, at float8 NOT NULL, event bytea NOT NULL,
    rowid bigint GENERATED ALWAYS AS IDENTITY);
CREATE INDEX held_card ON held (room, handle);
-- Or the planner's samples would keep entries, with their authors, after the rows are gone.
ALTER TABLE held ALTER event SET STATISTICS 0, ALTER at SET STATISTICS 0;
CREATE TABLE receipts (room text, key bytea, answer bytea NOT NULL, PRIMARY KEY (room, key));
-- A draft may hold a NUL, which text cannot.
CREATE TABLE shelves (
    owner text, key text, at float8 NOT NULL, label bytea NOT NULL, source bytea NOT NULL,
    PRIMARY KEY (owner, key));
"""
_ROOM_TABLES = """
SELECT table_name FROM information_schema.columns WHERE table_schema = 'tablehost' AND column_name = 'room'
"""
# One statement, so that it sees one moment while other servers write.
_STORED = """
WITH s (room, position, state, version) AS ({})
SELECT 0, position, 0::float8, state, version FROM s
UNION ALL SELECT 1, t.position, at, events, 0 FROM s, LATERAL (
    SELECT * FROM turns WHERE room = s.room AND position > s.position OFFSET 0) t
UNION ALL SELECT 2, rowid, at, event, 0 FROM held JOIN s USING (room)
ORDER BY 1, 2
"""
_LOAD = _STORED.format(
    "SELECT id, position, state, version FROM snapshots JOIN rooms ON id = room AND id = ?"
)
_SINCE = _STORED.format("SELECT id, ?::bigint, ''::bytea, version FROM rooms WHERE id = ?")
# It waits for an earlier try at the same batch, and changes no row if that one was committed.
_CLAIM = """
INSERT INTO writers VALUES (%s, %s)
ON CONFLICT (id) DO UPDATE SET batch = excluded.batch, since = now() WHERE writers.batch < excluded.batch
"""
# Whether a transaction that began before the given one ended could still see the rows that it deleted.
_STILL_SEEN = """
SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
AND greatest(age(backend_xmin), age(backend_xid)) >= age(%s::text::xid)
"""


class PostgresLedger(SQLLedger):
    shared = True

    def __init__(self, url: str) -> None:
        self.url = url
        self.place = _place(url)
        """The URL without its password."""
        self._me, self._batch = secrets.token_hex(8), 0
        self._leases: dict[str, str] = {}
        self._read_at = 0.0
        self._leased_on: Connection | None = None
        self._closed, self._released = threading.Event(), threading.Event()
        with ExitStack() as stack, _reported(f"use {self.place} as the database"):
            self._writer = stack.enter_context(closing(Link(url, _WRITE_SECONDS)))
            self._writer.run(self._prepare)
            self._reader = stack.enter_context(closing(Link(url, _READ_SECONDS)))
            self._news = stack.enter_context(closing(News(url)))
            self._connections = stack.pop_all()
        threading.Thread(target=self._scrub, daemon=True).start()

    def _prepare(self, db: Connection) -> None:
        with db.transaction():
            # Servers that start together must not both make the tables.
            db.execute("SELECT pg_advisory_xact_lock(hashtext('tablehost'), 0)")
            if not db.execute("SELECT 1 FROM pg_namespace WHERE nspname = 'tablehost'").rowcount:
                db.execute("CREATE SCHEMA tablehost")
            tables = {
                t for (t,) in db.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'tablehost'")
            }
            if not tables:
                db.execute(_SCHEMA)
            elif "about" not in tables:
                raise LedgerError(f"The schema tablehost in {self.place} is another program's.")
            else:
                # The last server may have stopped between closing a card and scrubbing.
                self._released.set()
            [(found,)] = db.execute("SELECT value FROM about WHERE name = 'format'")
            if found != str(FORMAT):
                raise LedgerError(
                    f"{self.place} has format {found} and this Tablehost reads {FORMAT}. Upgrade Tablehost."
                )
            # This also proves at start-up, rather than at the first move, that it can be written.
            db.execute("DELETE FROM writers WHERE since < now() - interval '1 day'")

    def operator_key(self, new: str) -> str:
        """The key that every server of this store accepts: `new`, if there was none."""
        keep = "INSERT INTO about VALUES ('key', %s) ON CONFLICT (name) DO UPDATE SET value = about.value"
        with _reported("write to the database"):
            return str(
                self._writer.run(lambda db: db.execute(f"{keep} RETURNING value", (new,)).fetchall())[0][0]
            )

    def commit(self, writes: Sequence[Write]) -> set[str]:
        self._batch += 1
        lost: set[str] = set()
        doubted: float | None = None

        def attempt(db: Connection) -> None:
            nonlocal lost, doubted
            with db.transaction():
                if db.execute(_CLAIM, (self._me, self._batch)).rowcount:
                    doubted = None
                    lost = self._insert(db, writes)
                    doubted = time.monotonic()

        # If the connection broke during COMMIT, nobody can be told anything until the database says which.
        while True:
            try:
                self._writer.run(attempt)
                break
            except psycopg.Error as error:
                refused = not isinstance(error, psycopg.OperationalError | psycopg.InterfaceError)
                if doubted is None or refused or time.monotonic() - doubted > _DOUBT_SECONDS:
                    if doubted:
                        self._news.missed.set()
                    raise LedgerError(f"Cannot write to the database: {cause(error)}.") from None
                time.sleep(0.1)
        if any(write.released for write in writes):
            self._released.set()
        return lost

    def _insert(self, db: Connection, writes: Sequence[Write]) -> set[str]:
        first = {write.room: write for write in reversed(writes)}
        # In order, so that two servers never wait for each other.
        lock = "SELECT id, version FROM rooms WHERE id = ANY(%s) ORDER BY id FOR UPDATE"
        stored = dict(db.execute(lock, (list(first),)).fetchall())
        lost = {room for room, w in first.items() if stored.get(room) != (None if w.founds else w.version)}
        kept = [write for write in writes if write.room not in lost]
        versions = {room: first[room].version + n for room, n in Counter(w.room for w in kept).items()}
        with db.pipeline(), db.cursor() as cursor:
            for statement, rows in statements(kept).items():
                cursor.executemany(_placed(statement), rows)
            cursor.executemany(
                "UPDATE rooms SET version = %s WHERE id = %s", [(v, room) for room, v in versions.items()]
            )
            self._news.announce(db, versions)
        return lost

    def erase(self, room: str) -> None:
        def attempt(db: Connection) -> None:
            with db.transaction():
                db.execute("DELETE FROM rooms WHERE id = %s", (room,))
                for (table,) in db.execute(_ROOM_TABLES).fetchall():
                    db.execute(f"DELETE FROM {table} WHERE room = %s", (room,))
                self._news.announce(db, {room: ERASED})

        with _reported("write to the database"):
            self._writer.run(attempt)
        self._released.set()

    def load(self, room: str) -> Stored | None:
        return self._stored(_LOAD, room)

    def since(self, room: str, position: int) -> Stored | None:
        return self._stored(_SINCE, position, room)

    def version(self, room: str) -> int:
        rows = self._rows("SELECT version FROM rooms WHERE id = ?", room)
        return int(rows[0][0]) if rows else ERASED

    def _stored(self, query: str, *values: object) -> Stored | None:
        if not (rows := self._rows(query, *values)):
            return None
        _, position, _, snapshot, version = rows[0]
        turns, held = ([(at, data) for kind, _, at, data, _ in rows if kind == wanted] for wanted in (1, 2))
        return Stored(position + len(turns), snapshot, turns, held, version)

    def shelved(self, owner: str, key: str) -> str | None:
        source: Any = super().shelved(owner, key)
        return None if source is None else str(source, "utf-8")

    def _change_shelf(self, statement: str, *values: object) -> None:
        if _storable(values):
            with _reported("write to the database"):
                self._writer.run(lambda db: db.execute(_placed(statement), values))

    def shelve(self, owner: str, key: str, at: float, label: bytes, source: str) -> None:
        encoded: Any = source.encode()
        super().shelve(owner, key, at, label, encoded)

    def listen(self, changed: Callable[[str, int], None], told: Callable[[str, bytes], None]) -> None:
        with _reported("listen to the database"):
            self._news.start(changed, told)

    def tell(self, room: str, payload: bytes) -> None:
        self._news.tell(room, payload)

    def lease(self, name: str, *, shared: bool = False) -> bool:
        mode = "_shared" if shared else ""
        # The lock counts how often it is taken. While the database is away, another server may have it.
        with suppress(LedgerError):
            if time.monotonic() - self._read_at > _SURE_SECONDS:
                self._rows("SELECT 1")
            if (
                name in self._leases
                or self._rows(f"SELECT pg_try_advisory_lock{mode}(hashtextextended(?, 0))", name)[0][0]
            ):
                self._leases[name] = mode
                return True
        return False

    def release(self, name: str) -> None:
        if name in self._leases:
            mode = self._leases.pop(name)
            with suppress(LedgerError):
                self._rows(f"SELECT pg_advisory_unlock{mode}(hashtextextended(?, 0))", name)

    def close(self) -> None:
        self._closed.set()
        self._released.set()
        self._connections.close()

    def _rows(self, query: str, *values: object) -> list[Any]:
        def read(db: Connection) -> list[Any]:
            if db is not self._leased_on:
                if self._leases:
                    self._leases.clear()
                    self._news.missed.set()
                self._leased_on = db
            rows = db.execute(_placed(query), values, binary=True).fetchall()
            self._read_at = time.monotonic()
            return rows

        with _reported("read the database"):
            return self._reader.run(read) if _storable(values) else []

    def _scrub(self) -> None:
        """A deleted row stays in its table's file. Rewriting the small table of held entries removes it."""
        while self._released.wait() and not self._closed.wait(_SCRUB_SECONDS):
            self._released.clear()
            try:
                # A backup that is reading the table must not make every move queue behind this.
                with connect(self.url, _WRITE_SECONDS, "SET lock_timeout = '50ms'") as db:
                    [(now,)] = db.execute("SELECT pg_current_xact_id()::xid::text")
                    while db.execute(_STILL_SEEN, (now,)).rowcount:
                        if self._closed.wait(_SCRUB_SECONDS):
                            return
                    db.execute("VACUUM FULL held")
            except psycopg.Error:
                self._released.set()


def _place(url: str) -> str:
    try:
        parts = conninfo_to_dict(url)
    except (psycopg.Error, ValueError):
        # The driver's message can quote the password.
        raise LedgerError(
            "The database's URL cannot be read. Write it as postgresql://user:password@host:port/name,"
            " with any @, / or % in the password percent-encoded."
        ) from None
    # An unencoded @ leaves the rest of the password in the host.
    if "@" in (host := str(parts.get("host", ""))):
        raise LedgerError("Write an @ in the database's password as %40.")
    port = f":{parts['port']}" if "port" in parts else ""
    return f"postgresql://{'' if host.startswith('/') else host + port}/{parts.get('dbname', '')}"


def _placed(statement: str) -> str:
    return statement.replace("?", "%s")


def _storable(values: Sequence[object]) -> bool:
    """PostgreSQL's text holds no NUL, so a name with one names nothing."""
    return not any(isinstance(value, str) and "\0" in value for value in values)


@contextmanager
def _reported(doing: str) -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise LedgerError(f"Cannot {doing}: {cause(error)}.") from None
