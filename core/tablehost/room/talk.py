"""Lines, and who they are for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from tablehost.refusal import Refusal
from tablehost.room import around
from tablehost.room.events import Posted, Reacted
from tablehost.room.moves import React, Say
from tablehost.room.state import PUBLIC, Audience, Room
from tablehost.text import Text, folded

if TYPE_CHECKING:
    from tablehost.room.turn import Turn


def say(turn: "Turn", seat: str, move: Say) -> None:
    if move.to is not None and move.channel is not None:
        raise Refusal("bad_move", Text("Give `to` or `channel`, not both.", "`to` 与 `channel` 只能选一个。"))
    audience = audience_for(turn, seat, move.to if move.channel is None else move.channel)
    room, text = turn.room, move.text
    about = _about(room, move.about, audience) if move.about else None
    mentions = _mentions(room, move, audience) if move.mentions or "@" in text or "＠" in text else ()
    turn.emit(Posted("say", Text(text), seat, audience, about, mentions))
    if room.floor.around and audience is None:
        around.excuse(turn, seat)


def react(turn: "Turn", seat: str, move: React) -> None:
    stream = turn.room.streams.get(seat if move.line.startswith("p") else PUBLIC, ())
    line = next((line for line in stream if line.id == move.line), None)
    if line is None:
        message = Text("Only recent lines take reactions.", "只能回应最近的消息。")
        raise Refusal("unknown_line", message, "line")
    reactions = dict(line.reactions or {})
    had = reactions.get(move.emoji, [])
    reactions[move.emoji] = [s for s in had if s != seat] if seat in had else [*had, seat]
    turn.emit(Reacted(line.order, {emoji: who for emoji, who in reactions.items() if who}, line.audience))


def _about(room: Room, handle: str, audience: Audience | None) -> str | None:
    """The handle, unless it would tell one of the line's readers about a card that they cannot see."""
    card = room.cards.get(handle)
    if card and (not card.audience or (audience and set(audience.seats) <= set(card.audience.seats))):
        return handle
    return None


def _mentions(room: Room, move: Say, audience: Audience | None) -> tuple[str, ...]:
    """Only seats that get the line can be mentioned in it."""
    pattern, ids = _callings(tuple((seat.name, seat.id) for seat in room.present))
    meant = dict.fromkeys([*(move.mentions or ()), *(ids[n] for n in pattern.findall(folded(move.text)))])
    return tuple(seat for seat in meant if room.has(seat) and (not audience or seat in audience.seats))


@lru_cache(maxsize=256)
def _callings(seats: tuple[tuple[str, str], ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    ids = {folded(name): seat for name, seat in seats}
    names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    # Chinese runs on without spaces, so only Latin letters and digits can continue a name or an address.
    return re.compile(f"(?<![a-z0-9])@({names})(?!(?<=[a-z0-9])[a-z0-9à-ž])"), ids


def audience_for(turn: "Turn", seat: str | None, asked: str | Sequence[str] | None) -> Audience | None:
    """The channel of that name, or those seats together with the asker. The game includes nobody unasked."""
    room = turn.room
    if asked is None:
        return None
    if isinstance(asked, str):
        channel = room.channels.get(asked)
        # One answer for a channel that does not exist and one that is hidden, so that neither can be probed.
        if channel is None or not (turn.directing or seat in channel.seats):
            message = Text(
                "Nothing was sent: that private channel has closed, or you are not in it.",
                "未发送：这个私密频道已关闭，或者你不在其中。",
            )
            raise Refusal("unknown_channel", message)
        return channel
    if not asked or not all(map(room.has, asked)):
        message = Text(
            "Nothing was sent: choose from the seats that are in the room.",
            "未发送：请从房间里现有的座位中选择。",
        )
        raise Refusal("unknown_seat", message)
    members = set(asked) if turn.directing else {*asked, seat}
    ordered = tuple(member for member in room.seats if member in members)
    return Audience("+".join(ordered), ordered)
