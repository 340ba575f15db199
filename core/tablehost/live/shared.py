"""A room that other servers may have open too. The ledger orders the writes; this follows and tries again."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from gevent.event import AsyncResult

from tablehost.ledger.rows import LedgerError, SharedLedger, Write
from tablehost.live.committer import Committer, Pending, Reply
from tablehost.live.farewell import DELETED
from tablehost.live.follow import followed
from tablehost.live.room import Clock, LiveRoom
from tablehost.plugins.registry import Registry
from tablehost.room.cards import log_failure
from tablehost.room.chair import Notes
from tablehost.room.moves import Answer
from tablehost.room.state import Room
from tablehost.room.turn import Turn

_LEASE_SECONDS = 1
# Rooms are kept for a day at least. Younger ones take no lease, since the database has room for only so many.
_YOUNG_SECONDS = 43_200


def in_use(code: str) -> str:
    """The lease that servers share while they have an old room open, and that erasing it needs alone."""
    return f"{code} in use"


class _Asked:
    """A reply that knows how to ask its question again."""

    def __init__(self, ask: Callable[[Reply], None], reply: Reply) -> None:
        self._ask = ask
        self._reply = reply

    def ask(self) -> None:
        self._ask(self)

    def __call__(self, answer: Answer) -> None:
        self._reply(answer)


class SharedRoom(LiveRoom):
    """It follows the ledger only while it has nothing unsaved, or it would read its own writes back."""

    _ledger: SharedLedger

    def __init__(
        self,
        room: Room,
        position: int,
        version: int,
        registry: Registry,
        ledger: SharedLedger,
        committer: Committer,
        clock: Clock,
    ) -> None:
        self._version = self._stored_version = version
        self._behind = self._leased = self._closed = False
        self._drafting: set[str] = set()
        self._checked = clock()
        super().__init__(room, position, registry, ledger, committer, clock)
        self._young_until, self._old = 0.0, False
        self._spare(self._checked)

    def join(self, name: str, key: str, reply: Reply) -> None:
        _Asked(partial(super().join, name, key), reply).ask()

    def submit(self, seat: str, raw: object, reply: Reply, receipt: bytes | None = None) -> None:
        _Asked(partial(super().submit, seat, raw, receipt=receipt), reply).ask()

    def submit_noted(
        self, seat: str, raw: object, expected: Answer | None, notes: Notes, reply: Reply, instead: Reply
    ) -> None:
        _Asked(partial(super().submit_noted, seat, raw, expected, notes, instead=instead), reply).ask()

    def enact(self, rule: Callable[[Turn], str | None], reply: Reply) -> None:
        _Asked(partial(super().enact, rule), reply).ask()

    def note(self, seat: str, notes: Notes, reply: Reply) -> None:
        _Asked(partial(super().note, seat, notes), reply).ask()

    def refresh(self) -> bool:
        """Wait until all that any server has acknowledged is shown here. Returns whether it is still open."""
        stored = self._ledger.version(self.id)
        while not self._deleted and self._stored_version < stored:
            if not self._unsaved:
                self._follow()
                break
            # What is on its way is either stored, or lost and followed.
            self.refuse(DELETED, (drained := AsyncResult()).set)
            drained.wait()
        return not self._closed

    def heard(self, version: int) -> None:
        """Another server has written this version. With 0, anything may have happened."""
        if not 0 < version <= self._stored_version:
            self._behind = True
            self._catch_up()
        if not version:
            self._seat_minds()

    def told(self, payload: bytes) -> None:
        seat, text = msgspec.json.decode(payload, type=tuple[str, str | None])
        if not self._leased:
            (self._drafting.discard if text is None else self._drafting.add)(seat)
            self.feed.draft(seat, text)

    def draft(self, seat: str, text: str | None) -> None:
        super().draft(seat, text)
        self._ledger.tell(self.id, msgspec.json.encode((seat, text)))

    def ring(self, now: float) -> None:
        super().ring(now)
        if abs(now - self._checked) >= _LEASE_SECONDS:
            self._checked = now
            self._catch_up()
            self._spare(now)
            if not self._leased:
                self._seat_minds()

    def close(self) -> None:
        self._closed = True
        if self._old:
            self._old = False
            self._ledger.release(in_use(self.id))
        self._seat_minds()

    def committed(self, batch: list[Pending]) -> None:
        self._stored_version += sum(1 for pending in batch if pending.write)
        super().committed(batch)
        self._catch_up()

    def failed(self, batch: list[Pending]) -> None:
        # A connection can break after the commit that it carried.
        self._version, self._behind = self._stored_version, True
        super().failed(batch)

    def lost(self, batch: list[Pending]) -> None:
        """Decide it all again, in order. A deadline is not: if it is still due, it is found again."""
        self.failed([])
        try:
            self._follow()
        except Exception:
            self.failed(batch)
            raise
        for pending in batch:
            if isinstance(pending.reply, _Asked):
                pending.reply.ask()
            elif pending.reply:
                self._queue(None, pending.answer, pending.reply)

    def _add(self, pending: Pending) -> None:
        if isinstance(pending.reply, _Asked) and not (pending.answer.ok or self._deleted):
            # A refusal may rest on a room that has moved on, so it has to win the race too.
            pending.write = pending.write or Write(self.id, self._position, self.used)
        if pending.write:
            pending.write.version = self._version
            self._version += 1
        super()._add(pending)

    def _spare(self, now: float) -> None:
        """Keep other servers from erasing it for its age. A lease ends with its connection, so ask again."""
        if self._closed or now < self._young_until:
            return
        if not self._old:
            with suppress(LedgerError):
                changed = dict(self._ledger.touched(self.id, 1)).get(self.id, now)
                self._young_until = changed + _YOUNG_SECONDS
                self._old = now >= self._young_until
        if self._old:
            self._ledger.lease(in_use(self.id), shared=True)

    def _catch_up(self) -> None:
        if self._behind and not (self._unsaved or self._closed):
            try:
                self._follow()
            except LedgerError:
                pass  # It is still behind, and `ring` tries again.
            except Exception as error:
                log_failure("following another server", error)

    def _follow(self) -> None:
        news = self._ledger.since(self.id, self._stored_position)
        self._behind = False
        if news is None:
            self._end()
        elif news.version != self._stored_version:
            self._head, lines = followed(self.feed.room, news, self.registry)
            self._position = self._stored_position = news.position
            self._version = self._stored_version = news.version
            self._show(self._head, lines, ())

    def _seat_minds(self) -> None:
        """The minds run on the server that holds the room's lease, which ends with that server."""
        minded = any(seat.mind in self.registry.minds for seat in self.feed.room.present)
        had = self._leased
        self._leased = minded and not self._closed and self._ledger.lease(self.id)
        if self._leased:
            while self._drafting:
                self.draft(self._drafting.pop(), None)
            super()._seat_minds()
        elif had:
            self._minds.stop()
            self._ledger.release(self.id)
