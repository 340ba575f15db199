"""A go-around: the room waits until each of some seats has spoken or passed."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tablehost.refusal import Refusal
from tablehost.room.events import Floored, Posted
from tablehost.room.moves import EndAround, GoAround, Pass
from tablehost.room.rights import check_present
from tablehost.room.state import Around
from tablehost.text import Text, listed

if TYPE_CHECKING:
    from tablehost.room.turn import Turn


def begin(turn: "Turn", seat: str, move: GoAround) -> None:
    room = turn.room
    if room.floor.around:
        message = Text("A go-around is already on. End it first.", "已经在轮流发言了，请先结束这一轮。")
        raise Refusal("around_on", message)
    check_present(room, move.who or (), "who")
    asked = set(move.who or (s.id for s in room.present if not s.mind and s.id != seat))
    if not asked:
        message = Text(
            "There is nobody to ask yet. Invite somebody first.", "还没有人可问，请先邀请别人加入。"
        )
        raise Refusal("nobody_asked", message, "who")
    question = Text(move.question) if move.question else None
    _set(turn, Around(seat, question, tuple(s for s in room.seats if s in asked), turn.now + move.seconds))
    message = (
        Text("{name} asks around: {question}", "{name} 请大家轮流回答：{question}")
        if question
        else Text("{name} started a go-around.", "{name} 请大家轮流发言。")
    )
    turn.post(message.format(name=room.seats[seat].name, question=question))


def pass_(turn: "Turn", seat: str, move: Pass) -> None:
    if seat not in _running(turn).waiting:
        raise Refusal("not_asked", Text("The go-around is not waiting for you.", "这一轮没有在等你发言。"))
    turn.post(Text("{name} passed.", "{name} 跳过了。").format(name=turn.room.seats[seat].name))
    excuse(turn, seat)


def end(turn: "Turn", seat: str, move: EndAround) -> None:
    if seat not in (_running(turn).opener, turn.room.founder):
        message = Text(
            "Only whoever started the go-around, or the founder, can end it.",
            "只有发起人或房主可以结束轮流发言。",
        )
        raise Refusal("not_yours", message)
    message = Text("{name} ended the go-around.", "{name} 结束了轮流发言。")
    _finish(turn, message.format(name=turn.room.seats[seat].name))


def excuse(turn: "Turn", seat: str) -> None:
    """Wait no longer for a seat that has spoken, passed or left."""
    around = turn.room.floor.around
    if around is None or seat not in around.waiting:
        return
    if waiting := tuple(s for s in around.waiting if s != seat):
        _set(turn, replace(around, waiting=waiting))
    else:
        _finish(turn, Text("The go-around is over: everyone is in.", "轮流发言结束，大家都轮到了。"))


def expire(turn: "Turn") -> None:
    if (around := turn.room.floor.around) and around.deadline <= turn.now:
        message = Text(
            "Time is up for the go-around. Not heard: {names}.", "轮流发言时间到。未发言：{names}。"
        )
        _finish(turn, message.format(names=listed(turn.room.seats[s].name for s in around.waiting)))


def _running(turn: "Turn") -> Around:
    if turn.room.floor.around is None:
        raise Refusal("no_around", Text("No go-around is on.", "现在没有在轮流发言。"))
    return turn.room.floor.around


def _finish(turn: "Turn", notice: Text) -> None:
    _set(turn, None)
    turn.emit(Posted("notice", notice, topic="around"))


def _set(turn: "Turn", around: Around | None) -> None:
    turn.emit(Floored(replace(turn.room.floor, around=around)))
