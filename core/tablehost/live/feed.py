"""What changed for each seat that is watching a room."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from msgspec import Struct

from tablehost.plugins.registry import Registry
from tablehost.refusal import Refusal
from tablehost.room.rights import sees
from tablehost.room.state import PUBLIC, Audience, Line, Room
from tablehost.room.view import (
    CardSight,
    CardView,
    Company,
    FloorView,
    GameSight,
    GameView,
    LineSight,
    LineView,
    View,
    channels_of,
    company_of,
    floor_of,
    view_of,
)


class Delta(Struct, frozen=True):
    """The parts of a seat's view that changed. None and empty mean unchanged."""

    company: Company | None
    channels: list[Audience] | None
    stream: list[LineView]
    cards: list[CardView]
    gone: list[str]
    game: GameView | None
    floor: FloorView | None = None


Frames = dict[object, bytes]
"""The encodings of one delta so far, shared by all who get that delta."""


class Watcher(Protocol):
    seat: str | None

    def notice(self, delta: Delta, names: dict[str, str], frames: Frames) -> None: ...

    def draft(self, seat: str, text: str | None) -> None:
        """A mind's public line so far. None ends it."""

    def unseat(self, why: Refusal) -> None:
        """Its seat has left the room or moved to another phone, or the room is gone."""


class _Audience(Struct):
    """A seat's watchers, and what they were last shown."""

    watchers: list[Watcher]
    cards: dict[str, CardView]
    game: GameView | None
    channels: list[Audience]


class Feed:
    """A seat whose view did not change hears nothing, so not even a frame's timing gives a secret away."""

    def __init__(self, room: Room, registry: Registry) -> None:
        self.room = room
        """The room as last committed."""
        self._registry = registry
        self._seats: dict[str | None, _Audience] = {}
        self._names = {seat.id: seat.name for seat in room.seats.values()}

    def watchers(self, seat: str | None) -> list[Watcher]:
        return list(self._seats[seat].watchers) if seat in self._seats else []

    def watch(self, watcher: Watcher) -> View:
        """Returns the view that the watcher's deltas will follow."""
        view = view_of(self.room, self._registry, watcher.seat)
        shown = _Audience([], {card["handle"]: card for card in view.cards}, view.game, view.channels)
        self._seats.setdefault(watcher.seat, shown).watchers.append(watcher)
        return view

    def unwatch(self, watcher: Watcher) -> None:
        shown = self._seats.get(watcher.seat)
        if shown and watcher in shown.watchers:
            shown.watchers.remove(watcher)
            if not shown.watchers:
                del self._seats[watcher.seat]

    @property
    def watched(self) -> list[str | None]:
        return list(self._seats)

    def draft(self, seat: str, text: str | None) -> None:
        for watcher in [watcher for shown in self._seats.values() for watcher in shown.watchers]:
            watcher.draft(seat, text)

    def publish(self, room: Room, lines: Sequence[tuple[str, Line]]) -> list[Watcher]:
        """Show a newly committed room. Returns the watchers whose seats are gone."""
        old, self.room = self.room, room
        registry = self._registry
        company = None
        unseated: list[Watcher] = []
        if room.seats is not old.seats or room.founder != old.founder or room.scores is not old.scores:
            company = company_of(room, registry)
            self._names = {seat.id: seat.name for seat in room.seats.values()}
            for seat in list(self._seats):
                if seat and (not room.has(seat) or room.seats[seat].key != old.seats[seat].key):
                    unseated += self._seats.pop(seat).watchers
        if not self._seats or room is old:
            return unseated
        # Rights pass on with the company, so then every card is looked at again.
        before, table = old.cards, room.cards
        cards: list[CardSight] = []
        away: list[str] = []
        if company or table is not before:
            cards = [
                CardSight(c, room, registry) for h, c in table.items() if company or before.get(h) is not c
            ]
            away = [handle for handle in before if handle not in table]
        game = GameSight(room, registry) if room.game is not old.game else None
        said = [(key, LineSight(each, registry, cards)) for key, each in lines]
        regrouped = room.channels is not old.channels
        floor = floor_of(room) if room.floor is not old.floor or room.cast is not old.cast else None
        deltas: dict[Hashable, tuple[Delta, Frames]] = {}
        for viewer, shown in self._seats.items():
            stream, fresh, gone = [], [], []
            # Seats that get the very same parts share one delta.
            parts: list[int | str] = []
            for key, line_sight in said:
                if key in (PUBLIC, viewer):
                    stream.append(line := line_sight.of(viewer))
                    parts.append(id(line))
            for sight in cards:
                card = sight.card
                if sees(card, viewer) and (view := sight.of(viewer)) != shown.cards.get(card.handle):
                    shown.cards[card.handle] = view
                    fresh.append(view)
                    parts.append(id(view))
            for handle in away:
                if shown.cards.pop(handle, None):
                    gone.append(handle)
                    parts.append(handle)
            news = channels = None
            if game and (seen := game.of(viewer)) != shown.game:
                news = shown.game = seen
            if regrouped and (own := channels_of(room, viewer)) != shown.channels:
                channels = shown.channels = own
            if parts or company or news or floor or channels is not None:
                same = (id(channels), id(news), *parts)
                if (shared := deltas.get(same)) is None:
                    shared = deltas[same] = Delta(company, channels, stream, fresh, gone, news, floor), {}
                delta, frames = shared
                for watcher in shown.watchers:
                    watcher.notice(delta, self._names, frames)
        return unseated
