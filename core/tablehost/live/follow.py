"""Bringing a room in memory up to what other servers have stored."""

from random import SystemRandom

from msgspec.structs import replace

from tablehost.ledger.rows import Stored
from tablehost.plugins.registry import Registry
from tablehost.room import codec
from tablehost.room.events import Event, Held
from tablehost.room.state import Line, Room, empty_room
from tablehost.room.turn import Turn


def followed(room: Room, news: Stored, registry: Registry) -> tuple[Room, list[tuple[str, Line]]]:
    """The room after the turns that it had missed, and the lines that those added or changed.

    What they did not touch stays the same object, which is how the feed knows to send nothing.
    """
    # Held entries have no position, so they all come again.
    bare = codec.without_authors(room)
    turn = Turn(bare, registry, 0, SystemRandom())
    for turn.at, events in news.turns:
        for event in codec.fetch(events, list[Event]):
            turn.emit(event)
    for turn.at, held in news.held:
        turn.emit(codec.fetch(held, Held))
    after = turn.room
    changed = replace(
        empty_room(room.id, room.lang),
        game=None if after.game is room.game else after.game,
        cards={handle: card for handle, card in after.cards.items() if card is not room.cards.get(handle)},
        streams={str(n): (line,) for n, (_, line) in enumerate(turn.lines)},
    )
    # A card may now be half typed and half as stored, and only a wholly stored one can be read.
    typed = codec.revive(codec.fetch(codec.store(changed), Room), registry)
    lines = [(key, line) for (key, _), (line,) in zip(turn.lines, typed.streams.values(), strict=True)]
    latest = {(key, line.order): line for key, line in lines}
    streams = {
        key: tuple(latest.get((key, line.order), line) for line in stream)
        for key, stream in after.streams.items()
        if stream is not room.streams.get(key)
    }
    game, cards = typed.game or after.game, after.cards | typed.cards
    return replace(after, game=game, cards=cards, streams=after.streams | streams), lines
