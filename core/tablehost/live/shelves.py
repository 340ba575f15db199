"""People's own shelves. An owner is the hash of a token that only their browser has."""

from collections.abc import Callable

import gevent
from gevent.lock import Semaphore
from msgspec import Struct

from tablehost import limits
from tablehost.ledger.rows import Ledger, LedgerError
from tablehost.live.worker import Lid
from tablehost.refusal import Refusal
from tablehost.room import codec
from tablehost.text import Text


class Shelved(Struct, frozen=True):
    key: str
    title: Text
    lid: Lid | None
    """None for a draft, which has not passed its check and its dry run."""


class Shelves:
    def __init__(self, ledger: Ledger, clock: Callable[[], float]) -> None:
        self._ledger = ledger
        self._clock = clock
        self._writing = Semaphore()

    def of(self, owner: str) -> list[Shelved]:
        return [codec.fetch(label, Shelved) for label in self._ledger.shelf(owner)]

    def source(self, owner: str, key: str) -> str:
        if (source := self._ledger.shelved(owner, key)) is None:
            raise Refusal("not_found", Text("That is not on your shelf.", "你的游戏架上没有这个卡带。"))
        return source

    def keep(self, owner: str, shelved: Shelved, source: str, *, operator: bool) -> None:
        """Strangers who fill the server's shelves do not lock its operator out."""
        with self._writing:
            if self._ledger.shelved(owner, shelved.key) is None:
                limits.SHELF.check(len(self._ledger.shelf(owner)) + 1)
                if not operator:
                    limits.SHELVES.check(self._ledger.shelved_count() + 1)
            label, now = codec.store(shelved), self._clock()
            _off_thread(lambda: self._ledger.shelve(owner, shelved.key, now, label, source))

    def remove(self, owner: str, key: str) -> None:
        with self._writing:
            _off_thread(lambda: self._ledger.unshelve(owner, key))


def _off_thread(write: Callable[[], None]) -> None:
    def attempt() -> LedgerError | None:
        # The pool would print its traceback.
        try:
            write()
        except LedgerError as error:
            return error
        return None

    if error := gevent.get_hub().threadpool.apply(attempt):
        raise error
