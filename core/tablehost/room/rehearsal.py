"""A room in memory, with a clock that is set by hand: for dry runs, samples and tests."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from tablehost.plugins.forms import Request
from tablehost.plugins.mind import Chair
from tablehost.plugins.registry import Registry
from tablehost.refusal import Refusal
from tablehost.room import codec
from tablehost.room.chair import BaseChair, Notes, keep, written
from tablehost.room.decide import admit, decide, expire
from tablehost.room.events import Event, Held
from tablehost.room.evolve import evolve
from tablehost.room.moves import Answer, read_move, refused
from tablehost.room.state import Room, empty_room
from tablehost.room.turn import Turn
from tablehost.room.view import View, requests_of, view_of
from tablehost.text import Lang

_ROUNDS = 100
# An alarm that is always set in the past must not stop time.
_SOONEST_ALARM = 0.1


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
        self.drafts: list[tuple[str, str | None]] = []
        """Every draft that a mind showed, with its seat."""
        self.alarms: dict[str, float] = {}
        self._seen: dict[str, View] = {}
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

    def send(
        self,
        seat: str,
        move: Mapping[str, Any],
        remember: Callable[[Answer], Mapping[str, Any]] | None = None,
    ) -> Answer:
        try:
            typed = read_move(move, self.registry.moves)
            turn = decide(self.room, self.registry, seat, typed, self.now, self.chance)
            answer = turn.answer
        except Refusal as refusal:
            turn, answer = self._turn(), refused(refusal)
        if remember:
            keep(turn, seat, Notes(written(remember(replace(answer, proof=None)))))
        self._commit(turn)
        return answer

    def chair(self, seat: str) -> Chair:
        return _Chair(self, seat)

    def think(self) -> bool:
        """Let each mind whose view has changed think, in turn. False if the room does not come to rest."""
        return any(not [seat for seat in self.room.present if self._think(seat.id)] for _ in range(_ROUNDS))

    def wait(self, seconds: float) -> None:
        """Let time pass, firing each deadline and each mind's alarm at its own moment."""
        until = self.now + seconds
        while times := [t for t in (self.room.due, *self.alarms.values()) if t is not None and t <= until]:
            self.now = max(self.now, min(times))
            if (due := self.room.due) is not None and due <= self.now:
                self._commit(expire(self.room, self.registry, self.now, self.chance))
            if rung := [seat for seat, at in self.alarms.items() if at <= self.now]:
                for seat in rung:
                    del self.alarms[seat]
                    self._seen.pop(seat, None)
                self.think()
        self.now = until

    def view(self, seat: str | None) -> View:
        return view_of(self.room, self.registry, seat)

    def requests(self, seat: str) -> list[Request]:
        return requests_of(self.room, self.registry, seat)

    def restart(self) -> None:
        """Go on from a stored snapshot, as a server that was stopped would."""
        self.room = codec.revive(codec.fetch(codec.store(self.room), Room), self.registry)
        self.alarms.clear()
        self._seen.clear()

    def replayed(self) -> Room:
        """The room that its stored events fold to."""
        room = empty_room(self.room.id, self.room.lang)
        for at, event in codec.fetch(codec.store(self.history), list[tuple[float, Event]]):
            room = evolve(room, event, at)
        return codec.revive(room, self.registry)

    def _think(self, seat: str) -> bool:
        mind = self.registry.minds.get(self.room.seats[seat].mind or "")
        if mind is None or not self.room.has(seat) or (view := self.view(seat)) == self._seen.get(seat):
            return False
        self._seen[seat] = view
        try:
            mind.think(self.chair(seat))
        finally:
            if next((text for by, text in reversed(self.drafts) if by == seat), None) is not None:
                self.drafts.append((seat, None))
        return True

    def _turn(self) -> Turn:
        return Turn(self.room, self.registry, self.now, self.chance)

    def _commit(self, turn: Turn) -> None:
        self.room = turn.room
        self.history += [(turn.at, event) for event in turn.events]


class _Chair(BaseChair):
    def __init__(self, rehearsal: Rehearsal, seat: str) -> None:
        super().__init__(seat, rehearsal.registry)
        self._rehearsal = rehearsal

    @property
    def _room(self) -> Room:
        return self._rehearsal.room

    def now(self) -> float:
        return self._rehearsal.now

    def send(
        self, move: Mapping[str, Any], remember: Callable[[Answer], Mapping[str, Any]] | None = None
    ) -> Answer:
        return self._rehearsal.send(self._seat, move, remember)

    def wait(self, seconds: float) -> bool:
        return False

    def alarm(self, at: float) -> None:
        alarms = self._rehearsal.alarms
        at = max(at, self.now() + _SOONEST_ALARM)
        alarms[self._seat] = min(at, alarms.get(self._seat, at))

    def draft(self, text: str | None) -> None:
        self._rehearsal.drafts.append((self._seat, text))

    def _keep(self, notes: Notes) -> None:
        self._rehearsal._commit(keep(self._rehearsal._turn(), self._seat, notes))
