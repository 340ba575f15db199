"""Erasing the rooms that nothing has changed for as long as the operator keeps them."""

import logging
import time
from collections.abc import Callable, Iterator

import gevent

from tablehost.ledger.rows import Ledger, LedgerError
from tablehost.live.rooms import Rooms

log = logging.getLogger("tablehost")

_PAGE = 100
_SWEEP_SECONDS = 3600
# Erasing takes the thread that stores moves, so each erasure is followed by a rest this many times as long.
_REST = 4


def retain(rooms: Rooms, ledger: Ledger, days: int) -> None:
    """Sweep now and every hour, until the greenlet is killed."""
    while True:
        try:
            if erased := sweep(rooms, ledger, rooms.clock() - days * 86_400):
                extra = {"event": "rooms_erased", "facts": {"rooms": erased}}
                log.info("Old rooms erased: %d.", erased, extra=extra)
        except LedgerError as error:
            log.warning("%s", error, extra={"event": "store_trouble"})
        gevent.sleep(_SWEEP_SECONDS)


def sweep(rooms: Rooms, ledger: Ledger, before: float) -> int:
    """Erase the rooms last changed before that time, except those in use. Returns how many."""
    erased = 0
    for code, at in _each(ledger.touched):
        # Asked again, because the page may have been read many erasures ago.
        if at < before and ledger.touched(code, 1) == [(code, at)]:
            began = time.monotonic()
            erased += rooms.forget(code)
            gevent.sleep(_REST * (time.monotonic() - began))
    return erased


def _each(touched: Callable[[str, int], list[tuple[str, float]]]) -> Iterator[tuple[str, float]]:
    first = ""
    while len(page := touched(first, _PAGE + 1)) > _PAGE:
        first, _ = page.pop()
        yield from page
        gevent.sleep(0.001)
    yield from page
