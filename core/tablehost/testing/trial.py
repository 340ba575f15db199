"""The evidence that a clause's check reads: one card's life, step by step."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tablehost.plugins.registry import Registry
from tablehost.room.cards import AnyInstrument
from tablehost.room.codec import store
from tablehost.room.events import Event
from tablehost.room.moves import Answer
from tablehost.room.state import AnyCard
from tablehost.room.view import CardSight, CardView

Attempt = tuple[str | None, Mapping[str, Any]]
Script = list[Attempt]


@dataclass(frozen=True)
class Step:
    """One thing that was tried, and how matters stood after it."""

    now: float
    seat: str | None
    move: Mapping[str, Any]
    """A seat's move, or with no seat one of `wait`, `join` and `restart`."""
    answer: Answer
    before: AnyCard
    card: AnyCard
    """Once it is off the table, the card as it last stood."""
    present: tuple[str, ...]
    """The seats that can see the card."""
    table: tuple[str, ...]
    """The handles of all the cards on the table."""
    views: Mapping[str | None, CardView]
    """The card as each seat that can see it does, and under None as a screen with no seat does."""
    records: Mapping[str | None, list[CardView]]
    """The card's records in each of those viewers' streams."""

    @property
    def do(self) -> str:
        return str(self.move["do"])

    def entered(self, stage: str) -> bool:
        return self.before.state != stage == self.card.state

    def __str__(self) -> str:
        move = self.move
        rest = {key: value for key, value in move.items() if key not in ("do", "target", "action", "kind")}
        match self.do:
            case "arm":
                extras = "".join(f", {key} {rest[key]!r}" for key in ("title", "audience") if key in rest)
                deed = f"{self.seat} arms it with the knobs {move['knobs']}{extras}"
            case "touch":
                deed = f"{self.seat} does `{move['action']}`" + (f" with {rest}" if rest else "")
            case "wait":
                deed = f"{move['seconds']:,} seconds pass"
            case "join":
                deed = "someone joins"
            case "restart":
                deed = "the server restarts"
            case _:
                deed = f"{self.seat} sends `{self.do}`"
        return f"{deed}: " + (self.card.state if self.answer.ok else f"refused, {self.answer.code}")


@dataclass(frozen=True)
class Trial:
    """The first step armed the card. The last let every deadline pass."""

    registry: Registry
    steps: tuple[Step, ...]
    ledger: tuple[Event, ...]
    """What a server would have stored for good."""
    mishaps: tuple[str, ...]
    """What the instrument raised, and wherever a restart or a replay gave a different room."""
    seed: int
    drew: bool
    """Whether anything was left to chance."""

    @property
    def instrument(self) -> AnyInstrument:
        return self.registry.instruments[self.card.kind]

    @property
    def script(self) -> Script:
        """Who tried what, to be altered and played again."""
        return [(step.seat, step.move) for step in self.steps]

    @property
    def card(self) -> AnyCard:
        """The card as it ended."""
        return self.steps[-1].card

    @property
    def knobs(self) -> Any:
        return self.card.knobs

    def accepted(self, do: str) -> list[Step]:
        return [step for step in self.steps if step.do == do and step.answer.ok]

    def sights(self) -> Iterator[tuple[Step, str | None, CardView]]:
        """Every view of the card on the table, with its step and its viewer."""
        return ((step, seat, view) for step in self.steps for seat, view in step.views.items())

    def look_alike(self, card: AnyCard, other: AnyCard, seat: str | None) -> bool:
        """Whether a seat is sent the same bytes for both. Alter a secret in `other` to see it kept."""
        first, second = (store(CardSight(c, None, self.registry).of(seat)) for c in (card, other))
        return first == second

    def __str__(self) -> str:
        return "\n".join(f"{number:>4}. {step}" for number, step in enumerate(self.steps, 1))
