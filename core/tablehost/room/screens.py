"""The TVs that show a room. Each was let in by a person, in everyone's sight, and goes when they do."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tablehost import limits
from tablehost.refusal import Refusal
from tablehost.room.events import Floored
from tablehost.room.moves import TvOff, TvOn
from tablehost.room.rights import check_person
from tablehost.text import Text

if TYPE_CHECKING:
    from tablehost.room.turn import Turn


def switch_on(turn: "Turn", seat: str, move: TvOn) -> None:
    room = turn.room
    check_person(turn.room, seat)
    if room.floor.locked and seat != room.founder:
        message = Text(
            "The room is locked, so only the founder can add a TV.", "房间已上锁，只有房主能连接电视。"
        )
        raise Refusal("not_yours", message)
    tvs = room.floor.tvs | {move.key: seat}
    limits.TVS.check(len(tvs))
    message = Text(
        "{name} put the room on a TV. It shows only what is public.",
        "{name} 把房间投到了电视上，电视只显示公开的内容。",
    )
    _keep(turn, tvs, message, seat)


def switch_off(turn: "Turn", seat: str, move: TvOff) -> None:
    check_person(turn.room, seat)
    _keep(turn, {}, Text("{name} disconnected every TV.", "{name} 断开了所有电视。"), seat)


def after_departure(turn: "Turn", seat: str) -> None:
    tvs = {key: by for key, by in turn.room.floor.tvs.items() if by != seat}
    _keep(turn, tvs, Text("The TV that {name} connected is off.", "{name} 连接的电视已断开。"), seat)


def _keep(turn: "Turn", tvs: dict[str, str], notice: Text, seat: str) -> None:
    if tvs != turn.room.floor.tvs:
        turn.emit(Floored(replace(turn.room.floor, tvs=tvs)))
        turn.post(notice.format(name=turn.room.seats[seat].name))
