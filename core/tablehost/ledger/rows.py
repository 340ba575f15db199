"""What a turn becomes in any store, and how a room is rebuilt from it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from tablehost.plugins.registry import Registry
from tablehost.room import codec
from tablehost.room.events import Event, Held, Shuffled
from tablehost.room.evolve import evolve
from tablehost.room.state import Room
from tablehost.room.turn import Turn

FORMAT = 1
SNAPSHOT_EVERY = 200
ERASED = 2**62
"""The version that other servers hear of when a room is erased: later than any that it had."""


class LedgerError(Exception):
    """The store cannot be used. The message is one line for the operator."""


class Write(Struct):
    """All that one move adds to the store. It is committed whole or not at all."""

    room: str
    position: int
    """How many turns the room's ledger has after this write."""
    at: float
    founds: bool = False
    events: bytes | None = None
    lines: Sequence[tuple[str, int, int, bytes]] = ()
    """Stream, number, order and line: the index that older pages are read from."""
    held: Sequence[tuple[str, bytes]] = ()
    released: Sequence[str] = ()
    """The handles whose held entries are erased."""
    due: tuple[float | None] | None = None
    """The room's next deadline, if that changed."""
    snapshot: bytes | None = None
    receipt: tuple[bytes, bytes] | None = None
    version: int = 0
    """The room's version that this was decided against. Every write, the founding too, advances it by one."""


class Stored(Struct, frozen=True):
    position: int
    snapshot: bytes
    turns: list[tuple[float, bytes]]
    """Those after the snapshot."""
    held: list[tuple[float, bytes]]
    version: int = 0
    """Only a shared ledger keeps it."""


class Ledger(Protocol):
    """No method yields to another greenlet, so nothing on the loop changes during a read."""

    shared: bool
    """Whether other servers may be writing to the same rooms."""

    def commit(self, writes: Sequence[Write]) -> set[str]:
        """Store the writes durably, all or none. It blocks, so it is called on a thread of its own.

        Returns the rooms that were left out because another server changed or erased them first.
        """

    def erase(self, room: str) -> None:
        """Remove every row of a room, all or none. It is called on the same thread as `commit`."""

    def load(self, room: str) -> Stored | None: ...

    def receipt(self, room: str, key: bytes) -> bytes | None:
        """The answer that a move with this key was given."""

    def due(self, now: float) -> list[str]:
        """The rooms with a deadline that has come."""

    def touched(self, first: str, most: int) -> list[tuple[str, float]]:
        """Rooms in order of code from `first` on, each with the time of its last change."""

    def order_of(self, room: str, stream: str, number: int) -> int | None: ...

    def lines_before(self, room: str, stream: str, order: int, most: int) -> list[bytes]: ...

    def shelf(self, owner: str) -> list[bytes]:
        """The labels of an owner's cartridges, the latest first."""

    def shelved(self, owner: str, key: str) -> str | None:
        """The source of one of them."""

    def shelved_count(self) -> int:
        """How many cartridges all owners have."""

    def shelve(self, owner: str, key: str, at: float, label: bytes, source: str) -> None:
        """Add or replace a cartridge durably. It blocks, as `unshelve` does; one thread calls at a time."""

    def unshelve(self, owner: str, key: str) -> None: ...

    def listen(self, changed: Callable[[str, int], None], told: Callable[[str, bytes], None]) -> None:
        """Hear, on the ledger's own thread, of other servers' commits (room, version) and of what they tell.

        After a lost connection `changed("", 0)` is called: any room may have changed, and any lease be gone.
        """

    def tell(self, room: str, payload: bytes) -> None:
        """Pass something to the other servers without storing it. It does not wait, and may be lost."""

    def lease(self, name: str, *, shared: bool = False) -> bool:
        """Take or keep a lock that one server holds at a time, until it releases it or is cut off.

        Any number can hold it `shared`, and meanwhile none can take it alone.
        """

    def release(self, name: str) -> None: ...

    def close(self) -> None: ...


class SharedLedger(Ledger, Protocol):
    """What a `shared` ledger also answers, so that a server can follow the others."""

    def version(self, room: str) -> int:
        """The room's version, or ERASED."""

    def since(self, room: str, position: int) -> Stored | None:
        """As `load`, with the turns after this position in place of a snapshot and its turns."""


def founding(room: Room, at: float) -> Write:
    return Write(room.id, 0, at, founds=True, snapshot=codec.store(room))


def write_of(before: Room, position: int, turn: Turn) -> Write:
    """The write that takes a room's ledger on from `position`."""
    write = Write(before.id, position, turn.at)
    events = turn.events
    if any(isinstance(event, Held | Shuffled) for event in events):
        write.released = [event.handle for event in events if isinstance(event, Shuffled)]
        held = [event for event in events if isinstance(event, Held) and event.handle not in write.released]
        write.held = [(event.handle, codec.store(event)) for event in held]
        events = [event for event in events if not isinstance(event, Held)]
    if events:
        write.position += 1
        write.events = codec.store(events)
        write.lines = [(key, line.number, line.order, codec.store(line)) for key, line in turn.lines]
        if write.position % SNAPSHOT_EVERY == 0:
            write.snapshot = codec.store(codec.without_authors(turn.room))
    if (due := turn.room.due) != before.due:
        write.due = (due,)
    return write


def restore(stored: Stored, registry: Registry) -> Room:
    room = codec.fetch(stored.snapshot, Room)
    for at, events in stored.turns:
        for event in codec.fetch(events, list[Event]):
            room = evolve(room, event, at)
    for at, held in stored.held:
        room = evolve(room, codec.fetch(held, Held), at)
    return codec.revive(room, registry)
