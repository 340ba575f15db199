"""Group commit: whatever gathers while one write is on its way to disk goes with the next."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

import gevent
from gevent.event import Event
from gevent.threadpool import ThreadPool
from msgspec import Struct

from tablehost.ledger.rows import Ledger, LedgerError, Write
from tablehost.live import meters
from tablehost.room.cards import log_failure
from tablehost.room.moves import Answer
from tablehost.room.state import Line, Room

log = logging.getLogger("tablehost")

T = TypeVar("T")
Reply = Callable[[Answer], None]


class Pending(Struct):
    """A move that has been decided, and whose outcome nobody may know until it is stored."""

    after: Room
    write: Write | None
    lines: Sequence[tuple[str, Line]]
    answer: Answer
    reply: Reply | None


class Owner(Protocol):
    def committed(self, batch: list[Pending]) -> None: ...

    def failed(self, batch: list[Pending]) -> None: ...

    def lost(self, batch: list[Pending]) -> None:
        """Another server changed the room first, and none of this was stored."""


class Committer:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._queue: dict[Owner, list[Pending]] = {}
        self._wanted = Event()
        self._stopping = False
        self._trouble: str | None = None
        # A real thread: a write that waits on the disk or a lock must not stall the other rooms' reads.
        self._thread = ThreadPool(1)
        self._loop = gevent.spawn(self._run)

    def add(self, owner: Owner, pending: Pending) -> None:
        self._queue.setdefault(owner, []).append(pending)
        self._wanted.set()

    def erase(self, room: str, last: Callable[[Reply], None]) -> None:
        """Erase a room once the answer that `last` asks for, and so all before it, is out of the queue."""
        drained = Event()
        last(lambda _: drained.set())
        drained.wait()
        if trouble := self._thread.apply(_trouble_in, (self._ledger.erase, room)):
            raise LedgerError(trouble)

    def stop(self) -> None:
        """Finish what is queued. Later moves, which may never cease, are neither stored nor answered."""
        self._stopping = True
        self._wanted.set()
        self._loop.join()
        self._thread.kill()

    def _commit(self, writes: list[Write], lost: set[str]) -> str | None:
        return _trouble_in(lambda batch: lost.update(self._ledger.commit(batch)), writes)

    def _run(self) -> None:
        last = False
        while not last:
            self._wanted.wait()
            self._wanted.clear()
            last = self._stopping
            batches, self._queue = self._queue, {}
            writes = [pending.write for batch in batches.values() for pending in batch if pending.write]
            began = time.perf_counter()
            lost: set[str] = set()
            trouble = self._thread.apply(self._commit, (writes, lost)) if writes else None
            if writes:
                meters.COMMIT_SECONDS.observe(time.perf_counter() - began)
                meters.COMMIT_WRITES.observe(len(writes))
            if writes and trouble != self._trouble:
                event = "store_trouble" if trouble else "store_recovered"
                log.warning(trouble or "The database can be written again.", extra={"event": event})
                self._trouble = trouble
            for owner, batch in batches.items():
                try:
                    if trouble:
                        # Moves decided since then were built on the ones that were lost.
                        owner.failed(batch + self._queue.pop(owner, []))
                    elif lost and any(p.write and p.write.room in lost for p in batch):
                        owner.lost(batch + self._queue.pop(owner, []))
                    else:
                        owner.committed(batch)
                except Exception as error:
                    log_failure("showing a move", error)
            # Let these frames leave first. Each send frees the interpreter's lock, and a commit that had
            # already begun would take it and hand it back, at two switches of thread every time.
            gevent.sleep(0)


def _trouble_in(work: Callable[[T], None], argument: T) -> str | None:
    try:
        work(argument)
    except LedgerError as error:
        return str(error)
    return None
