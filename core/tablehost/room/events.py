"""What can happen in a room. Events hold outcomes, so a replay draws nothing and runs no plugin."""

from typing import Any

from msgspec import Struct

from tablehost.plugins.mind import Persona
from tablehost.room.state import AnyCard, Audience, Entry, Floor, Guest, LineKind, Seat, Spending
from tablehost.text import Text


class _Event(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Joined(_Event, frozen=True):
    seat: Seat


class Left(_Event, frozen=True):
    seat: str


class Reseated(_Event, frozen=True):
    seat: Seat


class HandedOver(_Event, frozen=True):
    seat: str


class Delayed(_Event, frozen=True):
    """Every countdown of the cards and the floor ends this much later, and every silence starts afresh."""

    seconds: float


class Excused(_Event, frozen=True):
    handle: str
    seat: str


class Posted(_Event, frozen=True):
    kind: LineKind
    text: Text
    seat: str | None = None
    audience: Audience | None = None
    about: str | None = None
    mentions: tuple[str, ...] = ()
    topic: str | None = None


class Reacted(_Event, frozen=True):
    """The line at this place among all of the room's has these reactions now."""

    order: int
    reactions: dict[str, list[str]]
    audience: Audience | None = None


class Floored(_Event, frozen=True):
    floor: Floor


class Proposed(_Event, frozen=True):
    guest: Guest


class Adopted(_Event, frozen=True):
    persona: Persona


class Remembered(_Event, frozen=True):
    seat: str
    memory: str


class Spent(_Event, frozen=True):
    stages: dict[str, Spending]


class Troubled(_Event, frozen=True):
    seat: str
    trouble: Text | None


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


class Scored(_Event, frozen=True):
    """A game's ending adds these points to the evening's."""

    points: dict[str, int | float]


class Stocked(_Event, frozen=True):
    """The word list under this key has these entries now. No view shows them."""

    key: str
    entries: tuple[tuple[str, ...], ...]


class Halted(_Event, frozen=True):
    pass


Event = (
    Joined
    | Left
    | Reseated
    | HandedOver
    | Delayed
    | Excused
    | Posted
    | Reacted
    | Floored
    | Proposed
    | Adopted
    | Remembered
    | Spent
    | Troubled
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
    | Scored
    | Stocked
    | Halted
)
