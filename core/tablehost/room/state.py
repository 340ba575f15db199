"""What a room is. Every value is immutable: a move makes a new room that shares what did not change."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from tablehost import limits
from tablehost.plugins.mind import Persona
from tablehost.text import Lang, Text

K = TypeVar("K")
D = TypeVar("D")
E = TypeVar("E")
S = TypeVar("S")

PUBLIC = ""
"""The key of the stream that everyone reads. Each seat's private stream is under the seat's id."""

BREAKOUT = "breakout-"
"""How a breakout channel's name starts. A cartridge's names have no hyphen."""

LineKind = Literal["say", "notice", "stock", "record"]
Spending = tuple[int, int, int, float]
"""The fields of a Usage."""


class Value(Struct, frozen=True, omit_defaults=True):
    """An immutable record that the ledger can store."""


class Ticket(Value, frozen=True):
    """A link that moves a seat to another phone."""

    key: str
    by: str
    until: float


class Seat(Value, frozen=True):
    id: str
    name: str
    key: str = ""
    """The hash of the token that holds the seat."""
    mind: str | None = None
    persona: str | None = None
    left: bool = False
    trouble: Text | None = None
    """Why its mind cannot think."""
    removed: bool = False
    ticket: Ticket | None = None


class Audience(Value, frozen=True):
    """Some of the seats: a channel, or those who can see a private card."""

    name: str
    seats: tuple[str, ...]
    label: Text | None = None


class Entry(Value, Generic[E], frozen=True):
    """One seat's part of a card: a pick, a throw, a hand. It has no seat once it is anonymous."""

    seat: str | None
    value: E


class Card(Value, Generic[K, D, E], frozen=True):
    """An instrument that has been put on the table."""

    handle: str
    kind: str
    creator: str | None
    knobs: K
    data: D
    state: str
    since: float
    """When it entered its state."""
    title: Text | None = None
    who: tuple[str, ...] = ()
    entries: tuple[Entry[E], ...] = ()
    deadline: float | None = None
    timed: bool = False
    """The deadline is a countdown that people see, not the end of a silence."""
    collects: bool = False
    anonymous: bool = False
    lasting: bool = False
    directed: bool = False
    """The game armed it, and it obeys only the game."""
    audience: Audience | None = None
    labels: dict[str, Text] = {}
    """How to show values that stand for something else, such as a seat's id among a vote's options."""
    stored: bool = False
    """Its knobs, data and entries are still plain JSON, because no installed instrument has read them."""

    @property
    def finished(self) -> bool:
        return self.state not in ("open", "sealed")

    def label(self, value: str) -> Text:
        return self.labels.get(value) or Text(value)

    def values_of(self, seat: str) -> list[E]:
        return [entry.value for entry in self.entries if entry.seat == seat]


AnyCard = Card[Any, Any, Any]


class Line(Value, frozen=True):
    number: int
    """Its place in its own stream, from 1."""
    order: int
    """Its place among all of the room's lines. Never shown: gaps would give private lines away."""
    kind: LineKind
    at: float
    seat: str | None = None
    text: Text | None = None
    audience: Audience | None = None
    card: AnyCard | None = None
    about: str | None = None
    mentions: tuple[str, ...] = ()
    topic: str | None = None
    reactions: dict[str, list[str]] | None = None
    """None until the first reaction."""

    @property
    def id(self) -> str:
        return f"p{self.number}" if self.audience else str(self.number)


class Game(Value, Generic[S], frozen=True):
    director: str
    cartridge: str
    source: str
    """The cartridge's text as it was when the game was loaded."""
    state: S
    deadline: float | None = None
    over: bool = False
    halted: bool = False
    """Its director failed, or is not installed. One that is installed again before a deadline carries on."""


class Around(Struct, frozen=True):
    opener: str
    question: Text | None
    waiting: tuple[str, ...]
    deadline: float


class Guest(Struct, frozen=True):
    """A persona that another has proposed. Without a person's answer, the proposal lapses."""

    persona: str
    name: Text
    summary: Text
    by: str
    deadline: float


class Breakouts(Struct, frozen=True):
    opener: str
    groups: tuple[Audience, ...]


class Bid(Struct, frozen=True):
    """A request to stand in for the founder. It is granted unless someone objects in time."""

    seat: str
    deadline: float


class Floor(Value, frozen=True):
    """Who is to speak, who is waiting to come in, and whether personas may speak unprompted."""

    around: Around | None = None
    guest: Guest | None = None
    wake: bool = True
    paused: float | None = None
    """When the clocks were stopped."""
    locked: bool = False
    bid: Bid | None = None
    absent: str | None = None
    """The founder for whom the present one stands in."""
    breakouts: Breakouts | None = None
    tvs: dict[str, str] = {}
    """The seat that let each TV in, by the hash of the TV's token."""


_OPEN_FLOOR = Floor()


class Room(Value, frozen=True):
    id: str
    lang: Lang
    founder: str | None
    seats: dict[str, Seat]
    """Everyone who ever sat down, longest-seated first."""
    cards: dict[str, AnyCard]
    counts: dict[str, int]
    """The last number given to each handle prefix."""
    channels: dict[str, Audience]
    streams: dict[str, tuple[Line, ...]]
    """The latest lines of each stream."""
    lines: int = 0
    game: Game[Any] | None = None
    floor: Floor = _OPEN_FLOOR
    cast: dict[str, Persona] = {}
    """The personas that were imported into this room."""
    proposals: tuple[float, ...] = ()
    """When the latest guests were proposed."""
    memories: dict[str, str] = {}
    """Each mind's own JSON, by seat."""
    spent: dict[str, Spending] = {}
    scores: dict[str, int | float] = {}
    """Each seat's points from all of the evening's games."""
    stocks: dict[str, tuple[tuple[str, ...], ...]] = {}
    """Word lists that a director keeps here, so that they are not stored again at each step of a game."""

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.left]

    def has(self, seat: str | None) -> bool:
        return seat in self.seats and not self.seats[seat].left

    @property
    def due(self) -> float | None:
        """When the next deadline falls."""
        deadlines = [card.deadline for card in self.cards.values() if card.deadline is not None]
        if self.game and self.game.deadline is not None:
            deadlines.append(self.game.deadline)
        if self.floor.around:
            deadlines.append(self.floor.around.deadline)
        if self.floor.guest:
            deadlines.append(self.floor.guest.deadline)
        if self.floor.paused:
            deadlines = [self.floor.paused + limits.PAUSE.most]
        if self.floor.bid:
            deadlines.append(self.floor.bid.deadline)
        return min(deadlines, default=None)


def empty_room(code: str, lang: Lang) -> Room:
    return Room(code, lang, None, {}, {}, {}, {}, {})
