"""One connection to PostgreSQL that comes back by itself and never keeps its caller waiting for long."""

import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict

T = TypeVar("T")

# The URL may say otherwise. The keepalives notice a cut cable, which no packet announces.
_DEFAULTS = {
    "application_name": "tablehost",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
}
# A server that vanishes must give up its rooms' locks and its leases. And a move is durable before it is
# visible, whatever the database's default; a stricter default, which waits for a standby, is kept.
_SESSION = """
SET search_path = tablehost; SET client_encoding = 'UTF8';
SET default_transaction_isolation = 'read committed';
SET idle_in_transaction_session_timeout = '5s';
SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""


class Connection(psycopg.Connection[Any]):
    patience = 5.0
    """The seconds of silence after which the connection counts as lost."""

    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        return super().wait(self._timed(gen), *args, **options)

    def _timed(self, gen: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
        # The driver has no timeout of its own, but resumes this ten times a second with nothing ready.
        ready, heard = None, time.monotonic()
        while True:
            try:
                wanted = gen.send(ready)
            except StopIteration as done:
                result: T = done.value
                return result
            if ready := (yield wanted):
                heard = time.monotonic()
            elif time.monotonic() - heard > self.patience:
                self.close()
                raise psycopg.OperationalError("it does not answer")


def connect(url: str, patience: float, setup: str = "") -> Connection:
    options: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
    db = Connection.connect(autocommit=True, **options)
    try:
        db.execute(f"{_SESSION}; {setup}")
    except psycopg.Error:
        db.close()
        raise
    db.patience = patience
    return db


def cause(error: psycopg.Error) -> str:
    """The first line, since the later ones can quote a row."""
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".")


class Link:
    """Runs work on the connection, one caller at a time."""

    def __init__(self, url: str, patience: float) -> None:
        self._connect = partial(connect, url, patience)
        self._patience = patience
        self._lock = threading.Lock()
        self._db = self._connect()
        self._coming: Future[Connection] | None = None
        self._down = self._closed = False

    def run(self, work: Callable[[Connection], T]) -> T:
        """Work that finds the connection dead is run again on a new one, so it must be safe to repeat."""
        with self._lock:
            if not self._db.closed:
                started = time.monotonic()
                try:
                    return work(self._db)
                except psycopg.Error:
                    if not self._db.closed:
                        raise
                    self._down = time.monotonic() - started > self._patience
            self._db = self._reconnect()
            return work(self._db)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._db.close()
            if self._coming:
                self._coming.add_done_callback(
                    lambda done: None if done.exception() else done.result().close()
                )

    def _reconnect(self) -> Connection:
        """A database that has kept one caller waiting keeps no other: they fail at once until it is back."""
        if self._coming is None:
            self._coming = Future()
            threading.Thread(target=self._dial, args=(self._coming,), daemon=True).start()
        if not wait([self._coming], 0 if self._down else self._patience).done:
            self._down = True
            raise psycopg.OperationalError("it does not answer")
        coming, self._coming, self._down = self._coming, None, False
        return coming.result()

    def _dial(self, coming: Future[Connection]) -> None:
        while not coming.done():
            try:
                coming.set_result(self._connect())
            except psycopg.Error as error:
                # With nobody waiting, the error would reach a later caller, when the database may be back.
                if self._down and not self._closed:
                    time.sleep(0.2)
                else:
                    coming.set_exception(error)
