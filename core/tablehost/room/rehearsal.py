"""A room in memory, with a clock that is set by hand: for dry runs, samples and tests."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from tablehost.plugins.forms import Request
from tablehost.plugins.registry import Registry
from tablehost.refusal import Refusal
from tablehost.room import codec
from tablehost.room.decide import admit, decide, expire
from tablehost.room.events import Event, Held
from tablehost.room.evolve import evolve
from tablehost.room.moves import Answer, read_move, refused
from tablehost.room.state import Room, empty_room
from tablehost.room.turn import Turn
from tablehost.room.view import View, requests_of, view_of
from tablehost.text import Lang


class Rehearsal:
    """The same rules as a served room. The seats are `s1`, `s2`, …; a plugin's exception is not caught."""

    def __init__(
        self, registry: Registry, names: Iterable[str] = (), *, lang: Lang = "en", seed: int | str = 0
    ) -> None:
        self.registry = registry
        self.chance = Random(seed)
        self.now = 1_000_000.0
        self.room = empty_room("REHEARSAL", lang)
        self.history: list[tuple[float, Event]] = []
        """Every event with its time, those held beside the ledger included."""
        for name in names:
            self.join(name)

    @property
    def ledger(self) -> list[tuple[float, Event]]:
        """The events that a server would have stored for good."""
        return [(at, event) for at, event in self.history if not isinstance(event, Held)]

    def join(self, name: str) -> str:
        turn, seat = admit(self.room, self.registry, name, "", self.now, self.chance)
        self._commit(turn)
        return seat

    def send(self, seat: str, move: Mapping[str, Any]) -> Answer:
        try:
            typed = read_move(move, self.registry.moves)
            turn = decide(self.room, self.registry, seat, typed, self.now, self.chance)
        except Refusal as refusal:
            return refused(refusal)
        self._commit(turn)
        return turn.answer

    def wait(self, seconds: float) -> None:
        """Let time pass, firing each deadline at its own moment."""
        until = self.now + seconds
        while (due := self.room.due) is not None and due <= until:
            self.now = max(self.now, due)
            self._commit(expire(self.room, self.registry, self.now, self.chance))
        self.now = until

    def view(self, seat: str | None) -> View:
        return view_of(self.room, self.registry, seat)

    def requests(self, seat: str) -> list[Request]:
        return requests_of(self.room, self.registry, seat)

    def restart(self) -> None:
        """Go on from a stored snapshot, as a server that was stopped would."""
        self.room = codec.revive(codec.fetch(codec.store(self.room), Room), self.registry)

    def replayed(self) -> Room:
        """The room that its stored events fold to."""
        room = empty_room(self.room.id, self.room.lang)
        for at, event in codec.fetch(codec.store(self.history), list[tuple[float, Event]]):
            room = evolve(room, event, at)
        return codec.revive(room, self.registry)

    def _commit(self, turn: Turn) -> None:
        self.room = turn.room
        self.history += [(turn.now, event) for event in turn.events]
