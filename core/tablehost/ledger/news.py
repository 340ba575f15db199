"""What servers that share a PostgreSQL tell each other, over LISTEN and NOTIFY."""

import secrets
import threading
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import closing, suppress
from queue import Full, Queue

import psycopg

from tablehost.ledger.link import Connection, Link, connect

# A notification holds under 8000 bytes. One transaction's arrive together and in order.
_PART = 7000
_WAITING = 1000


class News:
    def __init__(self, url: str) -> None:
        self._url = url
        self._me = secrets.token_hex(8)
        self._outbox: Queue[tuple[str, bytes] | None] = Queue(_WAITING)
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []
        self.missed = threading.Event()
        """Set it to have the listener look at every room again."""

    def announce(self, db: Connection, versions: dict[str, int]) -> None:
        """The others hear of it if, and when, the transaction commits."""
        self._send(db, [f"changed {room} {version}" for room, version in versions.items()])

    def tell(self, room: str, payload: bytes) -> None:
        with suppress(Full):
            self._outbox.put_nowait((room, payload))

    def start(self, changed: Callable[[str, int], None], told: Callable[[str, bytes], None]) -> None:
        self._threads = [
            threading.Thread(target=self._listen, args=(self._tune_in(), changed, told), daemon=True),
            threading.Thread(target=self._speak, args=(Link(self._url, 5),), daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._closed.set()
        with suppress(Full):
            self._outbox.put_nowait(None)
        for thread in self._threads:
            thread.join(1)

    def _send(self, db: Connection, messages: list[str]) -> None:
        signed = [f"{self._me} {message}" for message in messages]
        db.execute("SELECT pg_notify('tablehost', m) FROM unnest(%s::text[]) m", (signed,))

    def _speak(self, link: Link) -> None:
        with closing(link):
            while (item := self._outbox.get()) and not self._closed.is_set():
                self._say(link, *item)

    def _say(self, link: Link, room: str, payload: bytes) -> None:
        text = b64encode(payload).decode()
        parts = [text[at : at + _PART] for at in range(0, len(text) or 1, _PART)]
        messages = [f"told {room} {len(parts) - n}:{part}" for n, part in enumerate(parts, 1)]
        with suppress(psycopg.Error):
            link.run(lambda db: self._send(db, messages))

    def _tune_in(self) -> Connection:
        return connect(self._url, 5, "LISTEN tablehost")

    def _listen(
        self, db: Connection, changed: Callable[[str, int], None], told: Callable[[str, bytes], None]
    ) -> None:
        while not self._closed.is_set():
            try:
                if db.closed:
                    db = self._tune_in()
                    self.missed.set()
                self._hear(db, changed, told)
            except psycopg.Error:
                db.close()
                self._closed.wait(0.2)
        db.close()

    def _hear(
        self, db: Connection, changed: Callable[[str, int], None], told: Callable[[str, bytes], None]
    ) -> None:
        parts: list[str] = []
        while not self._closed.is_set():
            if self.missed.is_set():
                self.missed.clear()
                changed("", 0)
            for note in db.notifies(timeout=0.05):
                match note.payload.split(" "):
                    case [sender, *_] if sender == self._me:
                        pass
                    case [_, "changed", room, version]:
                        changed(room, int(version))
                    case [_, "told", room, numbered]:
                        left, _, part = numbered.partition(":")
                        parts.append(part)
                        if left == "0":
                            told(room, b64decode("".join(parts)))
                            parts.clear()
