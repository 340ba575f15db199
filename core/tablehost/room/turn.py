"""One move and all that follows from it, gathered until it is committed whole or dropped whole."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from tablehost.room import around, breakouts, cards, door, events, founder, moves, screens, seats, talk, tempo
from tablehost.room.evolve import evolve, stream_keys
from tablehost.room.moves import Answer, Arm, Move
from tablehost.room.state import Audience, Line, LineKind, Room
from tablehost.text import Text

if TYPE_CHECKING:
    from tablehost.plugins.director import Cartridge
    from tablehost.plugins.registry import Registry

RULES: dict[type[Move], Callable[["Turn", Any, Any], None]] = {
    moves.Say: talk.say,
    moves.Arm: cards.arm,
    moves.Touch: cards.touch,
    moves.Close: cards.close,
    moves.Reveal: cards.reveal,
    moves.Away: cards.away,
    moves.React: talk.react,
    moves.GoAround: around.begin,
    moves.Pass: around.pass_,
    moves.EndAround: around.end,
    moves.Breakout: breakouts.split,
    moves.Rejoin: breakouts.rejoin,
    moves.Invite: door.invite,
    moves.Admit: door.admit,
    moves.Retire: door.retire,
    moves.Wake: door.wake,
    moves.Adopt: door.adopt,
    moves.TvOn: screens.switch_on,
    moves.TvOff: screens.switch_off,
    moves.Leave: seats.leave,
    moves.Pause: tempo.pause,
    moves.Resume: tempo.resume,
    moves.AddTime: tempo.add_time,
    moves.Skip: tempo.skip,
    moves.Remove: founder.remove,
    moves.Lock: founder.lock,
    moves.HandOver: founder.hand_over,
    moves.TakeOver: founder.take_over,
    moves.Object: founder.object_,
}


class Turn:
    """`room` is always the room after the events so far. A director changes it through these methods."""

    __slots__ = ("at", "chance", "directing", "events", "handle", "lines", "now", "proof", "registry", "room")

    def __init__(self, room: Room, registry: "Registry", now: float, chance: Random) -> None:
        self.room = room
        self.registry = registry
        self.at = now
        self.now = room.floor.paused or now
        """The time that deadlines go by. Unlike `at`, it stands still in a pause."""
        self.chance = chance
        self.events: list[events.Event] = []
        self.lines: list[tuple[str, Line]] = []
        """The new and the changed lines, each with the key of its stream."""
        self.handle: str | None = None
        self.proof: str | None = None
        self.directing = False

    @property
    def answer(self) -> Answer:
        return Answer(True, self.handle, proof=self.proof)

    def emit(self, event: events.Event) -> None:
        room = self.room = evolve(self.room, event, self.at)
        self.events.append(event)
        if isinstance(event, (events.Posted, events.Recorded)):
            audience = (
                event.audience if isinstance(event, events.Posted) else room.cards[event.handle].audience
            )
            self.lines += [(key, room.streams[key][-1]) for key in stream_keys(room, audience)]
        elif type(event) is events.Reacted:
            keys = stream_keys(room, event.audience)
            self.lines += [(k, line) for k in keys for line in room.streams[k] if line.order == event.order]

    def post(self, text: Text, kind: LineKind = "notice", to: Audience | None = None) -> None:
        """Put the room's own words in the stream: a `notice`, or a `stock` line in place of a host's."""
        self.emit(events.Posted(kind, text, None, to))

    def play(self, seat: str | None, move: Move) -> None:
        """Make one of the room's moves in a seat's name, under the same rules as anybody's."""
        RULES[type(move)](self, seat, move)

    def arm(
        self, seat: str | None, move: Arm, title: Text | None = None, labels: Mapping[str, Text] | None = None
    ) -> str:
        """Play an `arm` with a title in both languages and public `labels` for values. Returns the handle."""
        return cards.place(self, seat, move, title, labels)

    def seat(self, name: str, mind: str) -> str:
        """Seat a mind, under this name or the nearest free one. Returns the seat's id."""
        return seats.seat_mind(self, name, mind, None)

    def group(self, name: str, members: Sequence[str], label: Text | None = None) -> None:
        """Make a channel of these seats. With none, it is gone."""
        self.emit(events.Grouped(Audience(name, tuple(members), label)))

    def begin(self, cartridge: "Cartridge", state: object) -> None:
        """Replace the room's game."""
        self.emit(events.Loaded(cartridge.director, cartridge.id, cartridge.source, state))

    def advance(self, state: object, deadline: float | None, over: bool = False) -> None:
        """Keep the game's new state. `react` is called when the deadline comes."""
        self.emit(events.Advanced(state, deadline, over))

    def note(self, what: str, /, **facts: object) -> None:
        """Leave an account of a step in the ledger, where no seat sees it."""
        self.emit(events.Noted(what, facts))
