"""What can happen in a room. Events hold outcomes, so a replay draws nothing and runs no plugin."""

from typing import Any

from msgspec import Struct

from tablehost.room.state import AnyCard, Audience, Entry, LineKind, Seat
from tablehost.text import Text


class _Event(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Joined(_Event, frozen=True):
    seat: Seat


class Left(_Event, frozen=True):
    seat: str


class Posted(_Event, frozen=True):
    kind: LineKind
    text: Text
    seat: str | None = None
    audience: Audience | None = None


class Grouped(_Event, frozen=True):
    """A channel has these seats now. With none, it is gone."""

    channel: Audience


class Armed(_Event, frozen=True):
    card: AnyCard


class Entered(_Event, frozen=True):
    handle: str
    entries: tuple[Entry[Any], ...]


class Held(_Event, frozen=True):
    """Entries on an open anonymous card. They wait beside the ledger and never enter it."""

    handle: str
    entries: tuple[Entry[Any], ...]


class Shuffled(_Event, frozen=True):
    """An anonymous card stopped taking input: these are its entries, without their authors or order."""

    handle: str
    values: tuple[Any, ...]


class Rewritten(_Event, frozen=True):
    handle: str
    data: Any


class Staged(_Event, frozen=True):
    handle: str
    state: str
    deadline: float | None = None


class Recorded(_Event, frozen=True):
    """The stream keeps the card as it stands."""

    handle: str


class PutAway(_Event, frozen=True):
    handle: str


class Loaded(_Event, frozen=True):
    director: str
    cartridge: str
    source: str
    state: Any


class Advanced(_Event, frozen=True):
    state: Any
    deadline: float | None = None
    over: bool = False


class Noted(_Event, frozen=True):
    """A director's account of a step, for whoever audits the ledger. It changes nothing."""

    what: str
    facts: dict[str, Any]


class Halted(_Event, frozen=True):
    pass


Event = (
    Joined
    | Left
    | Posted
    | Grouped
    | Armed
    | Entered
    | Held
    | Shuffled
    | Rewritten
    | Staged
    | Recorded
    | PutAway
    | Loaded
    | Advanced
    | Noted
    | Halted
)
