"""What the device keeps in the ledger."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import field

from tablehost import Text, Value

LOBBY, ENDED, ABORTED = "lobby", "ended", "aborted"
PLAYING = "playing"
"""The one phase of a cartridge without a flow."""
HOUSE = "house"
WHOLE = "choice"
"""What a ruling is about when it is not about `each` player. It is also the name of its field."""
BUILT_IN = (
    *("players", "living", "eliminated", "departed", "round", "winner", "winners"),
    *("host", "stand_in", "keyholders", "people", "minds"),
)
"""The fields of `State` that every cartridge can read."""


class Waiting(Value, frozen=True):
    """What the flow stands still for: a card, the host's line, some players' words, or only time."""

    since: float
    deadline: float | None = None
    card: str | None = None
    moment: str | None = None
    speech: bool = False
    asks: bool = False
    answered: bool = False
    public: bool = True
    awaiting: tuple[str, ...] = ()
    said: dict[str, str] = field(default_factory=dict)
    prompt: Text | None = None
    name: str | None = None


class Cue(Value, frozen=True):
    """A moment that the host has yet to voice."""

    id: str
    moment: str
    facts: dict[str, Any]
    stock: Text
    deadline: float
    phase: str
    to: tuple[str, ...] | None = None
    overtaken: bool = False


class Asking(Value, frozen=True):
    """The ruling or the content that the flow waits for."""

    id: str
    moment: str
    name: str
    """What the flow calls its result."""
    facts: dict[str, Any]
    secrets: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    """The names of the keys that whoever answers will hold."""
    seat: str | None = None
    """Whose it is to answer or, once it stands, who did."""
    accepted: bool = False
    tried: tuple[str, ...] = ()
    about: dict[str, str] = field(default_factory=dict)
    """The players that a ruling is about, with their nicknames."""
    choices: dict[str, str] = field(default_factory=dict)
    settled: tuple[str, ...] = ()
    """The subjects that the cartridge decided itself, which nobody may overrule."""
    remarked: bool = False
    standing: bool = False

    @property
    def open(self) -> list[str]:
        return [subject for subject in self.about if subject not in self.choices]

    @property
    def judged(self) -> dict[str, str]:
        return {subject: choice for subject, choice in self.choices.items() if subject not in self.settled}


class Candidate(Value, frozen=True):
    """A seat that the lobby can give a job to."""

    seat: str
    name: str
    persona: bool
    may_host: bool


class Motion(Value, frozen=True):
    """The table's vote on whether to abort."""

    deadline: float
    ayes: tuple[str, ...] = ()
    noes: tuple[str, ...] = ()


class Unmasked(Value, frozen=True):
    seat: str
    facts: tuple[Text, ...]


class WordList(Value, frozen=True):
    """What the lobby tells of a list that someone brought. The room keeps its entries."""

    by: str
    count: int
    left: int
    preview: tuple[tuple[str, ...], ...]
    headings: tuple[str, ...]


class State(Value, frozen=True):
    loader: str
    founder: str | None
    host: str | None
    dials: dict[str, Any]
    players: tuple[str, ...]
    people: tuple[str, ...] = ()
    """The players who are people and still in the room: those who vote on an abort."""
    minds: tuple[str, ...] = ()
    """The players who are personas or practice players."""
    stand_in: str | None = None
    candidates: tuple[Candidate, ...] = ()
    parts: dict[str, str] = field(default_factory=dict)
    """The part that each persona has, by seat."""
    all_in: bool = False
    """The kind of lobby: everyone plays unless they sit out."""
    sitting_out: tuple[str, ...] = ()
    closes: float | None = None
    short: bool = False
    """The lobby has said that it has too few players."""
    drawn: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The content that the evening has had. It passes from game to game, as `cued` does."""
    cued: int = 0
    lists: dict[str, WordList] = field(default_factory=dict)

    phase: str = LOBBY
    step: int = 0
    loops: tuple[tuple[Any, ...], ...] = ()
    """What each enclosing loop has yet to go through."""
    steps_taken: int = 0
    round: int = 0
    living: tuple[str, ...] = ()
    eliminated: tuple[str, ...] = ()
    departed: tuple[str, ...] = ()
    values: dict[str, Any] = field(default_factory=dict)
    named: dict[str, str] = field(default_factory=dict)
    """The handle of the latest card under each name."""
    unread: tuple[str, ...] = ()
    """The names whose cards are still taking input."""
    cards: tuple[str, ...] = ()
    channels: tuple[str, ...] = ()
    waiting: Waiting | None = None
    cues: tuple[Cue, ...] = ()
    asking: Asking | None = None
    envelopes: dict[str, str] = field(default_factory=dict)
    """The handle of the latest composed envelope under each name."""
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The players who were shown each key, by the name of the card or fact that holds it."""
    motion: Motion | None = None
    recheck: bool = False
    """Someone left, and the endings have not been checked since."""
    idle: float = 0
    silent_rounds: int = 0
    """The rounds begun since a player last did anything."""
    status: Text | None = None

    winner: str | None = None
    winners: tuple[str, ...] = ()
    scores: dict[str, int | float] = field(default_factory=dict)
    verdict: Text | None = None
    reveal: tuple[Unmasked, ...] = ()

    @property
    def keyholders(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.players if any(seat in held for held in self.keys.values()))

    @property
    def finished(self) -> bool:
        return self.phase in (ENDED, ABORTED)

    @property
    def running(self) -> bool:
        return self.phase != LOBBY and not self.finished


class Facts(Mapping[str, Any]):
    """The names that an expression can read, as `state` stands."""

    def __init__(self, state: State, fixed: Mapping[str, Any]) -> None:
        self.state = state
        self._fixed = fixed

    def __getitem__(self, name: str) -> Any:
        state = self.state
        if name in BUILT_IN:
            value = getattr(state, name)
            return list(value) if isinstance(value, tuple) else value
        if name in state.values:
            return state.values[name]
        return state.dials[name] if name in state.dials else self._fixed[name]

    def __iter__(self) -> Iterator[str]:
        return iter({*BUILT_IN, *self.state.values, *self.state.dials, *self._fixed})

    def __len__(self) -> int:
        return sum(1 for _ in self)
