"""All of a server's rooms: founding them, opening them from the ledger, and keeping their time."""

import logging
import secrets
from collections.abc import Callable
from functools import partial
from typing import cast

import gevent
from gevent.event import AsyncResult

from tablehost.ledger.rows import Ledger, LedgerError, SharedLedger, founding, restore
from tablehost.live.committer import Committer, Reply
from tablehost.live.room import Clock, LiveRoom
from tablehost.live.shared import SharedRoom, in_use
from tablehost.live.shelves import Shelves
from tablehost.live.workshop import Workshop
from tablehost.plugins.registry import Registry
from tablehost.room.cards import log_failure
from tablehost.room.moves import Answer
from tablehost.room.seats import nickname
from tablehost.room.state import Room, empty_room
from tablehost.text import Lang

log = logging.getLogger("tablehost")

# Letters only, so a phone's keyboard never has to switch; no vowels, so a code never spells anything.
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE_LENGTH = 8
_TICK_SECONDS = 0.1
_TROUBLE_SECONDS = 5
_IDLE_SECONDS = 300


class Rooms:
    def __init__(self, registry: Registry, ledger: Ledger, clock: Clock) -> None:
        self.registry = registry
        self.clock = clock
        self._ledger = ledger
        self._committer = Committer(ledger)
        self.workshop = Workshop(registry, clock)
        self.shelves = Shelves(ledger, clock)
        self._open: dict[str, LiveRoom] = {}
        self.in_memory = self._open.keys()
        self._erasing: set[str] = set()
        self._unreadable: set[str] = set()
        self._swept = clock()
        on_loop = gevent.get_hub().loop.run_callback_threadsafe
        ledger.listen(partial(on_loop, gevent.spawn, self._heard), partial(on_loop, gevent.spawn, self._told))
        self._timer = gevent.spawn(self._keep_time)

    def get(self, code: str, *, prepared: bool = False) -> LiveRoom | None:
        code = "".join(code.upper().replace("-", " ").split())
        if code not in self._open:
            if code in self._erasing or not code.isascii() or (stored := self._ledger.load(code)) is None:
                return None
            restored = restore(stored, self.registry)
            if (game := restored.game) and not prepared:
                shelved = self.registry.cartridges.get(game.cartridge)
                if shelved is None or shelved.source != game.source:
                    # Other requests run while its cartridge is read, and may open or delete this room.
                    self.workshop.read(game.source)
                    return self.get(code, prepared=True)
            self._admit(restored, stored.position, stored.version)
        room = self._open[code]
        room.used = self.clock()
        if room.refresh():
            return room
        self._open.pop(code, None)
        return None

    def found(self, lang: Lang, name: str, key: str) -> tuple[LiveRoom, Answer]:
        """A new room with its founder seated. Nothing is kept unless the answer is ok."""
        name = nickname(name)
        while self.get(code := "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))):
            pass
        empty = empty_room(code, lang)
        room = self._admit(empty, 0, 0)
        room.found(founding(empty, self.clock()))
        answer = answered(lambda reply: room.join(name, key, reply))
        if not answer.ok:
            self._open.pop(code, None)
        return room, answer

    def delete(self, room: LiveRoom, seat: str) -> None:
        room.delete(seat)
        self._open.pop(room.id, None)

    def forget(self, code: str) -> bool:
        """Erase a room unless some server has it open. Nobody can open it here meanwhile."""
        if code in self._open or not self._ledger.lease(in_use(code)):
            return False
        self._erasing.add(code)
        try:
            self._committer.erase(code, lambda reply: reply(Answer(True)))
        finally:
            self._erasing.discard(code)
            self._ledger.release(in_use(code))
        return True

    def tick(self) -> None:
        """Fire the deadlines and alarms that have come, and let idle rooms leave memory."""
        now = self.clock()
        for code in self._ledger.due(now):
            try:
                if code not in self._unreadable and (room := self.get(code)):
                    room.expire(now)
            except LedgerError:
                raise
            except Exception as error:
                self._unreadable.add(code)
                log_failure("opening a stored room", error)
            gevent.sleep(0)
        for live in list(self._open.values()):
            live.ring(now)
        if now - self._swept > _IDLE_SECONDS / 5:
            self._swept = now
            for room in [r for r in self._open.values() if now - r.used > _IDLE_SECONDS and r.idle]:
                self._open.pop(room.id).close()

    def stop(self) -> None:
        self._timer.kill()
        for room in self._open.values():
            room.close()
        self._committer.stop()
        self.workshop.stop()

    def _admit(self, room: Room, position: int, version: int) -> LiveRoom:
        registry, ledger, committer = self.registry, self._ledger, self._committer
        live = self._open[room.id] = (
            SharedRoom(room, position, version, registry, cast(SharedLedger, ledger), committer, self.clock)
            if ledger.shared
            else LiveRoom(room, position, registry, ledger, committer, self.clock)
        )
        return live

    def _heard(self, code: str, version: int) -> None:
        for each in [code] if code else list(self._open):
            if isinstance(room := self._open.get(each), SharedRoom):
                room.heard(version)

    def _told(self, code: str, payload: bytes) -> None:
        if isinstance(room := self._open.get(code), SharedRoom):
            room.told(payload)

    def _keep_time(self) -> None:
        troubled = False
        while True:
            try:
                self.tick()
            except LedgerError as error:
                troubled = True
                log.warning("%s", error, extra={"event": "store_trouble"})
                gevent.sleep(_TROUBLE_SECONDS)
            else:
                if troubled:
                    log.warning("The database can be read again.", extra={"event": "store_recovered"})
                troubled = False
            gevent.sleep(_TICK_SECONDS)


def answered(ask: Callable[[Reply], None]) -> Answer:
    """Wait, without holding up any other request, for the answer to something asked of a room."""
    result = AsyncResult()
    ask(result.set)
    answer: Answer = result.get()
    return answer
