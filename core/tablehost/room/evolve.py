"""A room is the fold of its events."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from msgspec.structs import replace

from tablehost import limits
from tablehost.room import events as e
from tablehost.room.state import PUBLIC, AnyCard, Audience, Entry, Game, Line, Room
from tablehost.text import Text

_Fold = TypeVar("_Fold", bound=Callable[[Room, Any, float], Room])
_FOLDS: dict[type, Callable[[Room, Any, float], Room]] = {}


def evolve(room: Room, event: e.Event, at: float) -> Room:
    return _FOLDS[type(event)](room, event, at)


def _fold(function: _Fold) -> _Fold:
    _FOLDS[get_type_hints(function)["event"]] = function
    return function


@_fold
def _joined(room: Room, event: e.Joined, at: float) -> Room:
    seat = event.seat
    founder = room.founder or (None if seat.mind else seat.id)
    return replace(room, seats={**room.seats, seat.id: seat}, founder=founder)


@_fold
def _left(room: Room, event: e.Left, at: float) -> Room:
    gone = event.seat
    seats = {**room.seats, gone: replace(room.seats[gone], left=True, trouble=None)}
    founder = room.founder
    if founder == gone:
        founder = next((seat.id for seat in seats.values() if not seat.left and not seat.mind), None)
    cards = {
        handle: replace(card, who=tuple(s for s in card.who if s != gone))
        if card.state == "open" and gone in card.who
        else card
        for handle, card in room.cards.items()
    }
    streams = {key: lines for key, lines in room.streams.items() if key != gone}
    memories = {seat: memory for seat, memory in room.memories.items() if seat != gone}
    return replace(room, seats=seats, founder=founder, cards=cards, streams=streams, memories=memories)


@_fold
def _reseated(room: Room, event: e.Reseated, at: float) -> Room:
    return replace(room, seats={**room.seats, event.seat.id: event.seat})


@_fold
def _handed_over(room: Room, event: e.HandedOver, at: float) -> Room:
    return replace(room, founder=event.seat)


@_fold
def _delayed(room: Room, event: e.Delayed, at: float) -> Room:
    cards = {
        handle: replace(
            card, deadline=card.deadline + event.seconds if card.timed else at + limits.SILENCE.most
        )
        for handle, card in room.cards.items()
        if card.deadline is not None
    }
    around, guest = room.floor.around, room.floor.guest
    floor = replace(
        room.floor,
        around=around and replace(around, deadline=around.deadline + event.seconds),
        guest=guest and replace(guest, deadline=guest.deadline + event.seconds),
    )
    return replace(room, cards=room.cards | cards, floor=floor)


@_fold
def _excused(room: Room, event: e.Excused, at: float) -> Room:
    card = room.cards[event.handle]
    return _with_card(room, replace(card, who=tuple(seat for seat in card.who if seat != event.seat)))


@_fold
def _posted(room: Room, event: e.Posted, at: float) -> Room:
    return _with_line(room, event, at, None)


@_fold
def _reacted(room: Room, event: e.Reacted, at: float) -> Room:
    streams = dict(room.streams)
    for key in stream_keys(room, event.audience):
        streams[key] = tuple(
            replace(line, reactions=event.reactions) if line.order == event.order else line
            for line in streams[key]
        )
    return replace(room, streams=streams)


@_fold
def _floored(room: Room, event: e.Floored, at: float) -> Room:
    return replace(room, floor=event.floor)


@_fold
def _proposed(room: Room, event: e.Proposed, at: float) -> Room:
    proposals = (*room.proposals, at)[-limits.PROPOSALS.most :]
    return replace(room, floor=replace(room.floor, guest=event.guest), proposals=proposals)


@_fold
def _adopted(room: Room, event: e.Adopted, at: float) -> Room:
    return replace(room, cast={**room.cast, event.persona.id: event.persona})


@_fold
def _remembered(room: Room, event: e.Remembered, at: float) -> Room:
    return replace(room, memories={**room.memories, event.seat: event.memory})


@_fold
def _spent(room: Room, event: e.Spent, at: float) -> Room:
    spent = dict(room.spent)
    for stage, more in event.stages.items():
        had = spent.get(stage, (0, 0, 0, 0.0))
        spent[stage] = had[0] + more[0], had[1] + more[1], had[2] + more[2], had[3] + more[3]
    return replace(room, spent=spent)


@_fold
def _troubled(room: Room, event: e.Troubled, at: float) -> Room:
    seat = replace(room.seats[event.seat], trouble=event.trouble)
    return replace(room, seats={**room.seats, seat.id: seat})


@_fold
def _grouped(room: Room, event: e.Grouped, at: float) -> Room:
    channels = {**room.channels, event.channel.name: event.channel}
    return replace(room, channels={name: channel for name, channel in channels.items() if channel.seats})


@_fold
def _armed(room: Room, event: e.Armed, at: float) -> Room:
    handle = event.card.handle
    prefix, _, number = handle.rpartition("#")
    return replace(
        room, cards={**room.cards, handle: event.card}, counts={**room.counts, prefix: int(number)}
    )


def _entered(room: Room, event: e.Entered | e.Held, at: float) -> Room:
    card = room.cards[event.handle]
    deadline = card.deadline
    if deadline is not None and not card.timed:
        # Held entries are replayed last, and must not undo a pause that came after them.
        deadline = max(deadline, at + limits.SILENCE.most)
    return _with_card(room, replace(card, entries=card.entries + event.entries, deadline=deadline))


_FOLDS[e.Entered] = _FOLDS[e.Held] = _entered


@_fold
def _shuffled(room: Room, event: e.Shuffled, at: float) -> Room:
    entries = tuple(Entry(None, value) for value in event.values)
    return _with_card(room, replace(room.cards[event.handle], entries=entries))


@_fold
def _rewritten(room: Room, event: e.Rewritten, at: float) -> Room:
    return _with_card(room, replace(room.cards[event.handle], data=event.data))


@_fold
def _staged(room: Room, event: e.Staged, at: float) -> Room:
    card = room.cards[event.handle]
    return _with_card(room, replace(card, state=event.state, since=at, deadline=event.deadline))


@_fold
def _recorded(room: Room, event: e.Recorded, at: float) -> Room:
    card = room.cards[event.handle]
    return _with_line(room, e.Posted("record", Text(), card.creator, card.audience), at, card)


@_fold
def _put_away(room: Room, event: e.PutAway, at: float) -> Room:
    cards = dict(room.cards)
    del cards[event.handle]
    return replace(room, cards=cards)


@_fold
def _loaded(room: Room, event: e.Loaded, at: float) -> Room:
    return replace(room, game=Game(event.director, event.cartridge, event.source, event.state))


@_fold
def _advanced(room: Room, event: e.Advanced, at: float) -> Room:
    assert room.game
    room = replace(room, game=replace(room.game, state=event.state, deadline=event.deadline, over=event.over))
    return _released(room) if event.over else room


@_fold
def _scored(room: Room, event: e.Scored, at: float) -> Room:
    totals = {seat: round(room.scores.get(seat, 0) + points, 6) for seat, points in event.points.items()}
    return replace(room, scores=room.scores | totals)


@_fold
def _stocked(room: Room, event: e.Stocked, at: float) -> Room:
    return replace(room, stocks=room.stocks | {event.key: event.entries})


@_fold
def _noted(room: Room, event: e.Noted, at: float) -> Room:
    return room


@_fold
def _halted(room: Room, event: e.Halted, at: float) -> Room:
    assert room.game
    return replace(room, game=replace(room.game, deadline=None, over=True, halted=True))


def _released(room: Room) -> Room:
    """A game that is over leaves its cards to the room."""
    cards = {h: replace(card, directed=False) if card.directed else card for h, card in room.cards.items()}
    return replace(room, cards=cards)


def stream_keys(room: Room, audience: Audience | None) -> list[str]:
    """The streams that a line for this audience goes into."""
    return [seat for seat in audience.seats if room.has(seat)] if audience else [PUBLIC]


def _with_card(room: Room, card: AnyCard) -> Room:
    return replace(room, cards={**room.cards, card.handle: card})


def _with_line(room: Room, post: e.Posted, at: float, card: AnyCard | None) -> Room:
    order = room.lines + 1
    streams = dict(room.streams)
    text = None if card else post.text
    for key in stream_keys(room, post.audience):
        tail = streams.get(key, ())
        number = tail[-1].number + 1 if tail else 1
        line = Line(
            number,
            order,
            post.kind,
            at,
            post.seat,
            text,
            post.audience,
            card,
            post.about,
            post.mentions,
            post.topic,
        )
        streams[key] = (*tail[1 - limits.PAGE.most :], line)
    return replace(room, streams=streams, lines=order)
