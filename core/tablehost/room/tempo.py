"""The founder's say over time: pausing, adding to it, and not waiting for someone."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tablehost import limits
from tablehost.refusal import Refusal
from tablehost.room import around, cards, founder
from tablehost.room.events import Delayed, Excused, Floored
from tablehost.room.moves import AddTime, Pause, Resume, Skip
from tablehost.text import Text

if TYPE_CHECKING:
    from tablehost.plugins.director import Director
    from tablehost.room.turn import Turn


def pause(turn: "Turn", seat: str, move: Pause) -> None:
    founder.check(turn.room, seat)
    if turn.room.floor.paused:
        raise Refusal("paused", Text("The room is paused already.", "房间已经暂停了。"))
    founder.decree(turn, seat, Text("{name} paused the clocks.", "{name} 暂停了计时。"), paused=turn.at)


def resume(turn: "Turn", seat: str, move: Resume) -> None:
    founder.check(turn.room, seat)
    if not turn.room.floor.paused:
        raise Refusal("not_paused", Text("The room is not paused.", "房间没有暂停。"))
    notice = Text("{name} started the clocks again.", "{name} 恢复了计时。")
    _thaw(turn, notice.format(name=turn.room.seats[seat].name))


def expire(turn: "Turn") -> None:
    if (paused := turn.room.floor.paused) and paused + limits.PAUSE.most <= turn.at:
        notice = Text("The pause ran out after {n} minutes.", "暂停已满 {n} 分钟，恢复计时。")
        _thaw(turn, notice.format(n=limits.PAUSE.most // 60))


def add_time(turn: "Turn", seat: str, move: AddTime) -> None:
    """It is never refused for want of a countdown, which would tell of the private ones."""
    founder.check(turn.room, seat)
    _delay(turn, move.seconds)
    notice = Text("{name} added {n} seconds to every countdown.", "{name} 给所有倒计时加了 {n} 秒。")
    turn.post(notice.format(name=turn.room.seats[seat].name, n=move.seconds))


def skip(turn: "Turn", seat: str, move: Skip) -> None:
    """Only waits that name the seat in public: any other would give something away by ending."""
    room = turn.room
    founder.check(room, seat)
    slow = founder.seated(room, move.seat)
    notice = Text("{name} skipped {who}.", "{name} 跳过了 {who}。")
    turn.post(notice.format(name=room.seats[seat].name, who=slow.name))
    announced = len(turn.events)
    if director := _director(turn):
        turn.directing = True
        director.skip(turn, slow.id)
        turn.directing = False
    for card in room.cards.values():
        instrument = cards.instrument_of(card, turn.registry)
        public = card.state == "open" and card.collects and not (card.audience or card.anonymous)
        if public and instrument and slow.id in instrument.awaits(card):
            turn.emit(Excused(card.handle, slow.id))
            cards.close_if_all_in(turn, card.handle)
    around.excuse(turn, slow.id)
    if len(turn.events) == announced:
        message = Text(
            "Nothing in plain view is waiting for {who}. Private and anonymous cards cannot be skipped.",
            "现在没有公开的环节在等 {who}。私密和匿名的卡片不能跳过。",
        )
        raise Refusal("not_awaited", message.format(who=slow.name), "seat")


def _thaw(turn: "Turn", notice: Text) -> None:
    lost, turn.now = turn.at - turn.now, turn.at
    turn.emit(Floored(replace(turn.room.floor, paused=None)))
    _delay(turn, lost)
    turn.post(notice)


def _delay(turn: "Turn", seconds: float) -> None:
    turn.emit(Delayed(seconds))
    if director := _director(turn):
        director.postpone(turn, seconds)


def _director(turn: "Turn") -> "Director[Any] | None":
    game = turn.room.game
    return turn.registry.directors.get(game.director) if game and not (game.over or game.halted) else None
