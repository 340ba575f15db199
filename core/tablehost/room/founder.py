"""The founder's say over who is in the room, and how that office passes on."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tablehost import limits
from tablehost.refusal import Refusal
from tablehost.room import seats
from tablehost.room.events import Floored, HandedOver, Reseated
from tablehost.room.moves import HandOver, Lock, Object, Remove, TakeOver
from tablehost.room.rights import check_present
from tablehost.room.state import Bid, Room, Seat
from tablehost.text import Text

if TYPE_CHECKING:
    from tablehost.room.turn import Turn


def check(room: Room, seat: str) -> None:
    if seat != room.founder:
        message = Text("Only the founder can do that.", "只有房主可以这样做。")
        raise Refusal("not_yours", message)


def check_owner(room: Room, seat: str) -> None:
    """For what cannot be undone: anyone with the code can take over a room that nobody is watching."""
    check(room, seat)
    if (owner := room.floor.absent) != seat and room.has(owner):
        message = Text(
            "You are standing in for {name}, so you cannot do that.", "你只是暂代 {name} 做房主，不能这样做。"
        )
        raise Refusal("not_yours", message.format(name=room.seats[str(owner)].name))


def seated(room: Room, seat: str, person: bool = False) -> Seat:
    check_present(room, (seat,), "seat")
    if person and room.seats[seat].mind:
        raise Refusal("not_a_person", Text("Choose a person's seat.", "请选择真人的座位。"), "seat")
    return room.seats[seat]


def decree(turn: "Turn", seat: str, notice: Text, /, **floor: Any) -> None:
    """Change the floor, and say so in this seat's name."""
    turn.emit(Floored(replace(turn.room.floor, **floor)))
    turn.post(notice.format(name=turn.room.seats[seat].name))


def lock(turn: "Turn", seat: str, move: Lock) -> None:
    check(turn.room, seat)
    if move.on != turn.room.floor.locked:
        notice = (
            Text("{name} locked the room. Nobody new can join.", "{name} 锁上了房间，其他人不能再加入。")
            if move.on
            else Text("{name} unlocked the room.", "{name} 解锁了房间。")
        )
        decree(turn, seat, notice, locked=move.on)


def remove(turn: "Turn", seat: str, move: Remove) -> None:
    room = turn.room
    (check_owner if move.seat == room.floor.absent else check)(room, seat)
    removed = seated(room, move.seat)
    if removed.id == seat:
        raise Refusal("own_seat", Text("To go yourself, leave the room.", "想自己退出，请离开房间。"), "seat")
    turn.emit(Reseated(replace(removed, removed=True)))
    notice = Text("{name} removed {who} from the room.", "{name} 把 {who} 移出了房间。")
    seats.depart(turn, removed.id, notice.format(name=room.seats[seat].name, who=removed.name))


def hand_over(turn: "Turn", seat: str, move: HandOver) -> None:
    room = turn.room
    check(room, seat)
    heir = seated(room, move.seat, person=True)
    if heir.id == seat:
        raise Refusal("own_seat", Text("You are the founder already.", "你已经是房主了。"), "seat")
    _install(turn, heir.id, room.floor.absent)
    notice = Text("{name} made {who} the founder.", "{name} 把房主交给了 {who}。")
    turn.post(notice.format(name=room.seats[seat].name, who=heir.name))


def take_over(turn: "Turn", seat: str, move: TakeOver) -> None:
    room = turn.room
    name = seated(room, seat, person=True).name
    if seat == room.founder:
        raise Refusal("own_seat", Text("You are the founder already.", "你已经是房主了。"))
    if seat == room.floor.absent:
        _install(turn, seat, None)
        turn.post(Text("{name} is back as the founder.", "{name} 回来继续做房主了。").format(name=name))
    elif room.floor.bid:
        message = Text(
            "Somebody has asked already. Wait, or object.", "已经有人申请了。请等待，或者提出反对。"
        )
        raise Refusal("bid_on", message)
    else:
        notice = Text("{name} asks to stand in for the founder.", "{name} 申请暂代房主。")
        decree(turn, seat, notice, bid=Bid(seat, turn.at + limits.TAKE_OVER.most))


def object_(turn: "Turn", seat: str, move: Object) -> None:
    seated(turn.room, seat, person=True)
    if not turn.room.floor.bid:
        raise Refusal("no_bid", Text("Nobody is asking to take over.", "现在没有人申请暂代房主。"))
    decree(turn, seat, Text("{name} objected, so the founder stays.", "{name} 反对，房主不变。"), bid=None)


def expire(turn: "Turn") -> None:
    room = turn.room
    if not (bid := room.floor.bid) or bid.deadline > turn.at:
        return
    if room.has(bid.seat) and bid.seat != room.founder:
        _install(turn, bid.seat, room.floor.absent if room.has(room.floor.absent) else room.founder)
        notice = Text("Nobody objected: {name} stands in as the founder.", "无人反对，{name} 暂代房主。")
        turn.post(notice.format(name=room.seats[bid.seat].name))
    else:
        turn.emit(Floored(replace(room.floor, bid=None)))


def _install(turn: "Turn", heir: str, absent: str | None) -> None:
    turn.emit(HandedOver(heir))
    turn.emit(Floored(replace(turn.room.floor, bid=None, absent=None if absent == heir else absent)))
