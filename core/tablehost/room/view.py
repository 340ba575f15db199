"""The only way out of a room: what one seat may see. With no seat, what anybody may."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from tablehost import limits
from tablehost.plugins.forms import Request
from tablehost.plugins.instrument import Shown
from tablehost.plugins.registry import Registry
from tablehost.room.cards import AnyInstrument, instrument_of, log_failure, open_to
from tablehost.room.door import persona_of
from tablehost.room.rights import holders, sees
from tablehost.room.state import (
    PUBLIC,
    AnyCard,
    Around,
    Audience,
    Bid,
    Breakouts,
    Guest,
    Line,
    LineKind,
    Room,
    Seat,
)
from tablehost.text import Lang, Text

CardView = dict[str, Any]
"""The room's fields for a card, with its instrument's own beside them."""
ROOM_FIELDS = frozenset(
    ("handle", "kind", "title", "state", "creator", "audience", "directed", "deadline", "labels")
) | {"awaited", "awaiting", "can", "requests", "unavailable", "private_fields"}
GameView = dict[str, Any]


class SeatView(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    mind: str | None = None
    persona: str | None = None
    label: Text | None = None
    emblem: str = ""
    trouble: Text | None = None


class LineView(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: LineKind
    at: float
    seat: str | None = None
    text: Text | None = None
    audience: Audience | None = None
    card: CardView | None = None
    about: str | None = None
    mentions: tuple[str, ...] = ()
    topic: str | None = None
    """What a notice marks: `around` for the end of a go-around."""
    reactions: dict[str, list[str]] = {}
    revised: bool = False
    """It has changed since it was posted. In a delta it replaces the line with its id, and is never new."""


class CastView(Struct, frozen=True):
    id: str
    name: Text
    summary: Text
    emblem: str = ""


class FloorView(Struct, frozen=True):
    around: Around | None
    guest: Guest | None
    wake: bool
    cast: list[CastView]
    paused: float | None
    locked: bool
    bid: Bid | None
    absent: str | None
    breakouts: Breakouts | None
    tvs: list[str]


class Company(Struct, frozen=True):
    """Who is in the room, and who has been."""

    founder: str | None
    seats: list[SeatView]
    former: list[SeatView]
    scores: dict[str, int | float]


class View(Struct, frozen=True):
    room: str
    lang: Lang
    you: str | None
    founder: str | None
    seats: list[SeatView]
    former: list[SeatView]
    channels: list[Audience]
    stream: list[LineView]
    cards: list[CardView]
    game: GameView | None
    around: Around | None = None
    guest: Guest | None = None
    wake: bool = True
    cast: list[CastView] = []
    """The personas that were imported into this room."""
    paused: float | None = None
    """When the clocks were stopped. Until they run again, a deadline is counted from then."""
    locked: bool = False
    bid: Bid | None = None
    absent: str | None = None
    """The founder for whom the present one stands in."""
    breakouts: Breakouts | None = None
    scores: dict[str, int | float] = {}
    """Each seat's points from all of the evening's games."""
    tvs: list[str] = []
    """The seat that connected each TV."""

    @property
    def requests(self) -> list[Request]:
        """Everything that this seat owes or may answer, on the game and on the cards."""
        return [request for part in (self.game or {}, *self.cards) for request in part.get("requests", ())]

    @property
    def names(self) -> dict[str, str]:
        return {seat.id: seat.name for seat in (*self.former, *self.seats)}


def view_of(room: Room, registry: Registry, seat: str | None) -> View:
    company = company_of(room, registry)
    cards = (CardSight(card, room, registry).of(seat) for card in room.cards.values() if sees(card, seat))
    lines = [*room.streams.get(PUBLIC, ()), *(room.streams.get(seat, ()) if seat else ())]
    lines.sort(key=lambda line: line.order)
    return View(
        room=room.id,
        lang=room.lang,
        you=seat,
        founder=company.founder,
        seats=company.seats,
        former=company.former,
        scores=company.scores,
        channels=channels_of(room, seat),
        stream=lines_of(lines[-limits.PAGE.most :], registry, seat),
        cards=list(cards),
        game=GameSight(room, registry).of(seat),
        **asdict(floor_of(room)),
    )


def floor_of(room: Room) -> FloorView:
    cast = [CastView(p.id, p.name, p.summary, p.emblem) for p in room.cast.values()]
    return FloorView(
        room.floor.around,
        room.floor.guest,
        room.floor.wake,
        cast,
        room.floor.paused,
        room.floor.locked,
        room.floor.bid,
        room.floor.absent,
        room.floor.breakouts,
        list(room.floor.tvs.values()),
    )


def company_of(room: Room, registry: Registry) -> Company:
    def shown(seat: Seat) -> SeatView:
        if not seat.mind:
            return SeatView(seat.id, seat.name)
        mind, persona = registry.minds.get(seat.mind), persona_of(room, registry, seat.id)
        label, emblem = mind.label if mind else None, persona.emblem if persona else ""
        return SeatView(seat.id, seat.name, seat.mind, seat.persona, label, emblem, seat.trouble)

    former = [shown(seat) for seat in room.seats.values() if seat.left]
    return Company(room.founder, [shown(seat) for seat in room.present], former, room.scores)


def channels_of(room: Room, seat: str | None) -> list[Audience]:
    return [channel for channel in room.channels.values() if seat in channel.seats]


def lines_of(lines: Iterable[Line], registry: Registry, seat: str | None) -> list[LineView]:
    """Lines from the public stream or this seat's own."""
    return [LineSight(line, registry).of(seat) for line in lines]


def requests_of(room: Room, registry: Registry, seat: str) -> list[Request]:
    """The same as `view_of(...).requests`, without building the rest of the view."""
    game = room.game
    found = (
        []
        if not game or game.halted
        else list(registry.directors[game.director].requests(game, seat, registry))
    )
    for card in room.cards.values():
        if not card.finished and sees(card, seat) and (instrument := instrument_of(card, registry)):
            awaited = card.state == "open" and card.collects and seat in instrument.awaits(card)
            names = open_to(card, instrument, seat, awaited)
            found += [_request(card, instrument, name, seat) for name in names]
    return found


class CardSight:
    """One card as each seat sees it. Seats that see the same get the same object, to be encoded once.

    As a `record` in the stream, or without a room, it asks for nothing and obeys nobody.
    """

    def __init__(self, card: AnyCard, room: Room | None, registry: Registry) -> None:
        self.card = card
        self._holders = holders(room, card) if room else {}
        self._asking = room is not None and not card.finished
        self._instrument = instrument = instrument_of(card, registry)
        self._shared: dict[object, CardView] = {}
        self._own: dict[str, Shown | None] = {}
        self._awaited: frozenset[str] = frozenset()
        self._frame: CardView = {
            "handle": card.handle,
            "kind": card.kind,
            "title": card.title,
            "state": card.state,
            "creator": card.creator,
        }
        if card.audience:
            self._frame["audience"] = card.audience
        if card.directed:
            self._frame["directed"] = True
        if card.timed and card.deadline:
            self._frame["deadline"] = card.deadline
        if card.labels:
            self._frame["labels"] = card.labels
        self._public = self._frame | {"unavailable": True}
        if instrument:
            try:
                self._public = self._show(instrument)
            except Exception as error:
                log_failure(f"instrument {card.kind}", error)
                self._instrument = None

    def _show(self, instrument: AnyInstrument) -> CardView:
        card = self.card
        waiting: CardView = {}
        if card.state == "open" and card.collects:
            awaited = instrument.awaits(card)
            self._awaited = frozenset(awaited)
            waiting["awaited"] = _blind_count(card, instrument) if card.anonymous else len(awaited)
            if not card.anonymous:
                waiting["awaiting"] = list(awaited)
        return {**self._frame, **_own_fields(instrument.show(card)), **waiting}

    def of(self, seat: str | None, record: bool = False) -> CardView:
        """The caller has checked that the seat is in the card's audience."""
        if seat is None:
            return self._public
        card, instrument = self.card, self._instrument
        held = () if record else self._holders.get(seat, ())
        try:
            can = tuple(filter(self._applies, held)) if held else ()
            actions: tuple[str, ...] = ()
            own = None
            if instrument:
                if self._asking and not record:
                    actions = open_to(card, instrument, seat, seat in self._awaited)
                if seat not in self._own:
                    self._own[seat] = instrument.show_to(card, seat) or None
                own = self._own[seat]
            return self._with(seat, actions, can, own) if actions or can or own else self._public
        except Exception as error:
            log_failure(f"instrument {card.kind}", error)
            return self._frame | {"unavailable": True} | ({"can": ("away",)} if "away" in held else {})

    def _with(self, seat: str, actions: tuple[str, ...], can: tuple[str, ...], own: Shown | None) -> CardView:
        card, instrument = self.card, self._instrument
        apart = (
            actions and instrument and any(instrument.form_for(card, a, seat) is not None for a in actions)
        )
        # `_own` keeps each seat's fields alive, so that their id cannot pass to another seat's.
        key = (actions, can, id(own), seat if apart else None)
        if key not in self._shared:
            view = dict(self._public)
            if can:
                view["can"] = can
            if instrument and actions:
                view["requests"] = [_request(card, instrument, name, seat) for name in actions]
            if own:
                view["private_fields"] = tuple(own)
                view.update(_own_fields(own))
            self._shared[key] = view
        return self._shared[key]

    def _applies(self, verb: str) -> bool:
        card, instrument = self.card, self._instrument
        if verb == "away" or instrument is None:
            return verb == "away"
        if verb == "reveal":
            return instrument.may_reveal(card)
        return card.state == "open" and bool(instrument.stages["open"])


class LineSight:
    def __init__(self, line: Line, registry: Registry, table: Iterable[CardSight] = ()) -> None:
        """A record of a card that is on the `table` as it was recorded is not worked out again."""
        self._line = line
        self._card = None
        if card := line.card:
            self._card = next((s for s in table if s.card is card), None) or CardSight(card, None, registry)
        self._shared: dict[int, LineView] = {}

    def of(self, seat: str | None) -> LineView:
        card = self._card.of(seat, True) if self._card else None
        if (view := self._shared.get(id(card))) is None:
            line = self._line
            view = self._shared[id(card)] = LineView(
                line.id,
                line.kind,
                round(line.at, 3),
                line.seat,
                line.text,
                line.audience,
                card,
                line.about,
                line.mentions,
                line.topic,
                line.reactions or {},
                line.reactions is not None,
            )
        return view


class GameSight:
    def __init__(self, room: Room, registry: Registry) -> None:
        self._game = game = room.game
        self._registry = registry
        self._public: GameView | None = None
        self._director = registry.directors.get(game.director) if game and not game.halted else None
        if game is None:
            return
        frame = {"cartridge": game.cartridge, "director": game.director, "over": game.over}
        self._public = frame | {"phase": None, "living": [], "winner": None, "unavailable": True}
        if self._director:
            try:
                self._public = {**self._director.show(game, registry), **frame}
            except Exception as error:
                log_failure("the game", error)
                self._director = None

    def of(self, seat: str | None) -> GameView | None:
        if not (seat and self._game and self._director and self._public):
            return self._public
        try:
            own = dict(self._director.show_to(self._game, seat, self._registry))
            if requests := self._director.requests(self._game, seat, self._registry):
                own["requests"] = list(requests)
        except Exception as error:
            log_failure("the game", error)
            return self._public
        return self._public | own if own else self._public


def as_record(card: CardView) -> CardView:
    record = dict(card)
    record.pop("can", None)
    record.pop("requests", None)
    return record


def _blind_count(card: AnyCard, instrument: AnyInstrument) -> int:
    """The fewest seats that can still be awaited. It falls alike whether or not a leaver had answered."""
    asked = tuple({*card.who, *(entry.seat for entry in card.entries if entry.seat)})
    answered = len(asked) - len(instrument.awaits(replace(card, who=asked)))
    return max(1, len(card.who) - answered)


def _own_fields(shown: Shown) -> Shown:
    """The page and the exports rely on the room's fields, so an instrument may not overwrite one."""
    if taken := ROOM_FIELDS.intersection(shown):
        raise ValueError(f"these shown fields are the room's, so rename them: {', '.join(sorted(taken))}")
    return shown


def _request(card: AnyCard, instrument: AnyInstrument, name: str, seat: str) -> Request:
    action = instrument.actions[name]
    move = {"do": "touch", "target": card.handle, "action": name}
    own = instrument.form_for(card, name, seat)
    return Request(move, action.label, instrument.form(card, name) if own is None else own, action.owed)
