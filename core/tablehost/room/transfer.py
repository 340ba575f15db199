"""Moving a seat to another phone. Both steps are announced, since the new phone sees the seat's secrets."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tablehost import limits
from tablehost.refusal import Refusal
from tablehost.room import founder
from tablehost.room.events import Reseated
from tablehost.room.state import Room, Seat, Ticket
from tablehost.text import Text

if TYPE_CHECKING:
    from tablehost.room.turn import Turn


def offer(turn: "Turn", by: str, seat: str, key: str) -> None:
    """Let whoever brings the secret with this hash take the seat. It replaces any earlier link."""
    room = turn.room
    if by != seat:
        founder.check_owner(room, by)
    held = founder.seated(room, seat, person=True)
    turn.emit(Reseated(replace(held, ticket=Ticket(key, by, turn.at + limits.TRANSFER.most))))
    if by != seat:
        notice = Text(
            "{name} made a link that moves {who}'s seat to another phone.",
            "{name} 生成了一个链接，用来把 {who} 的座位转到另一部手机。",
        )
        turn.post(notice.format(name=room.seats[by].name, who=held.name))


def offered(room: Room, key: str, now: float) -> Seat:
    for seat in room.present:
        ticket = seat.ticket
        if ticket and ticket.key == key and now < ticket.until and ticket.by in (seat.id, room.founder):
            return seat
    message = Text(
        "This link has been used or has run out. Ask the founder for a new one.",
        "这个链接已被使用或已过期，请让房主重新生成。",
    )
    raise Refusal("link_spent", message)


def accept(turn: "Turn", key: str, new_key: str, holding: str | None) -> str:
    """`holding` is the seat that the new phone has already, which it would lose for good."""
    room = turn.room
    seat = offered(room, key, turn.at)
    if holding and holding != seat.id:
        message = Text(
            "This phone is seated here as {name}. Open the link on another, or leave the room first.",
            "这部手机已经以 {name} 的身份入座。请用另一部手机打开链接，或先离开房间。",
        )
        raise Refusal("seated_already", message.format(name=room.seats[holding].name))
    turn.emit(Reseated(replace(seat, key=new_key, ticket=None)))
    notice = Text(
        "{who}'s seat moved to another phone, which now sees its secrets.",
        "{who} 的座位已转到另一部手机，那部手机现在能看到这个座位的秘密。",
    )
    turn.post(notice.format(who=seat.name))
    return seat.id
