"""A game as the auditor reads it: the ledger's events, set beside the cartridge's text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from tablehost import Card, events
from tablehost_cartridges import steps as s
from tablehost_cartridges.expression import Evaluator, Expression
from tablehost_cartridges.state import LOBBY, State

if TYPE_CHECKING:
    from tablehost_cartridges.cartridge import FlowCartridge

Ledger = Sequence[tuple[float, events.Event]]
AnyCard = Card[Any, Any, Any]
VOTE, DEAL = "vote", "deal"


class Happening(NamedTuple):
    at: float
    event: events.Event
    phase: str
    ended: bool
    """The game's ending came before it."""


class Record:
    def __init__(self, cartridge: "FlowCartridge", ledger: Ledger, names: Mapping[str, str]) -> None:
        self.cartridge, self.book, self.names = cartridge, cartridge.book, names
        self.happenings: list[Happening] = []
        self.cards: dict[str, AnyCard] = {}
        """The game's own cards, as they were armed."""
        self.states: list[State] = []
        phase, ended = LOBBY, False
        for at, event in ledger:
            if isinstance(event, events.Noted):
                phase = event.facts["phase"] if event.what == "phase" else phase
                ended = ended or event.what == "ending"
            elif isinstance(event, events.Advanced):
                self.states.append(event.state)
            elif isinstance(event, events.Armed) and event.card.directed:
                self.cards[event.card.handle] = event.card
            self.happenings.append(Happening(at, event, phase, ended))

    def notes(self, what: str) -> list[dict[str, Any]]:
        return [e.facts for _, e, _, _ in self.happenings if isinstance(e, events.Noted) and e.what == what]

    @cached_property
    def card_names(self) -> dict[str, str]:
        """What the flow calls each card."""
        named = {id(state.named): state.named for state in self.states}.values()
        names = {handle: name for each in named for name, handle in each.items()}
        return names | {note["card"]: note["name"] for note in self.notes("result")}

    def steps(self, phase: str) -> Iterator[s.Step]:
        """Every step that a phase's text holds, at any depth."""
        return within(self.book.flow[phase].steps if phase in self.book.flow else ())

    def resting_on(self, state: State) -> object:
        """The step of the text at which the flow says that it waits."""
        places = self.cartridge.program.get(state.phase, ())
        return places[state.step - 1].step if state.waiting and 0 < state.step <= len(places) else None


def records_in(ledger: Ledger, cartridge: "FlowCartridge") -> list[Record]:
    """Each game of this cartridge, from its lobby up to the next one."""
    names = {event.seat.id: event.seat.name for _, event in ledger if isinstance(event, events.Joined)}
    starts = [(n, event) for n, (_, event) in enumerate(ledger) if isinstance(event, events.Loaded)]
    stops = [n for n, _ in starts[1:]] + [len(ledger)]
    return [
        Record(cartridge, ledger[start:stop], names)
        for (start, loaded), stop in zip(starts, stops, strict=False)
        if loaded.cartridge == cartridge.id
    ]


def within(steps: Iterable[s.Step]) -> Iterator[s.Step]:
    for step in steps:
        yield step
        yield from within(s.inside(step)[1])


def certain(steps: Iterable[s.Step]) -> Iterator[s.Step]:
    """The steps, with their `if`s untested, that come before the first that could leave the phase."""
    for step in steps:
        if any(isinstance(inner, s.Goto | s.End) for inner in within([step])):
            return
        yield step


def arms(step: object, kind: str) -> bool:
    return isinstance(step, s.Use) and kind in (step.model_extra or ())


def value_of(expression: Expression, facts: Mapping[str, Any]) -> Any:
    return Evaluator(facts, Random(0)).value(expression)
