"""Lines, and who they are for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tablehost.refusal import Refusal
from tablehost.room.events import Posted
from tablehost.room.moves import Say
from tablehost.room.state import Audience
from tablehost.text import Text

if TYPE_CHECKING:
    from tablehost.room.turn import Turn


def say(turn: "Turn", seat: str, move: Say) -> None:
    if move.to is not None and move.channel is not None:
        raise Refusal("bad_move", Text("Give `to` or `channel`, not both.", "`to` 与 `channel` 只能选一个。"))
    audience = audience_for(turn, seat, move.to if move.channel is None else move.channel)
    turn.emit(Posted("say", Text(move.text), seat, audience))


def audience_for(turn: "Turn", seat: str | None, asked: str | Sequence[str] | None) -> Audience | None:
    """The channel of that name, or those seats together with the asker. The game includes nobody unasked."""
    room = turn.room
    if asked is None:
        return None
    if isinstance(asked, str):
        channel = room.channels.get(asked)
        # One answer for a channel that does not exist and one that is hidden, so that neither can be probed.
        if channel is None or not (turn.directing or seat in channel.seats):
            message = Text("You are in no channel called “{name}”.", "你不在名为“{name}”的频道里。")
            raise Refusal("unknown_channel", message.format(name=asked))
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
