"""Arriving and leaving."""

import unicodedata
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING

from tablehost import limits
from tablehost.refusal import Refusal
from tablehost.room import around, cards, screens
from tablehost.room.events import Joined, Left
from tablehost.room.moves import Leave
from tablehost.room.state import Room, Seat
from tablehost.text import Text, folded

if TYPE_CHECKING:
    from tablehost.room.turn import Turn

# Cyrillic and Greek letters, after case folding, that pass for Latin ones in either case.
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕԁαβεζηικμνορτυχ", "abekmhopctyxijsdabezhikmnoptyx")
# Letters and symbols by category, but drawn as nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\u034f\ufe0e\ufe0f")
_JOINERS = "\u200c\u200d"
# It stays locked when everyone has left: what was said in it is still theirs.
LOCKED = Text(
    "This room is locked. Ask its founder to unlock it or, if everyone has left, create a new one.",
    "房间已上锁，请让房主解锁；如果大家都已离开，请新建一个房间。",
)


def nickname(typed: str) -> str:
    """A name without the control characters that could disguise it or turn the text beside it around."""
    spaced = " ".join(typed.split())
    name = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf")).strip()
    limits.NAME.check(len(name), "name")
    if not _outline(name):
        raise Refusal("name_needed", Text("Type a nickname.", "请输入昵称。"), "name")
    return name


def join(turn: "Turn", name: str, key: str) -> str:
    """Seat a person, who will be known by the token whose hash is `key`."""
    if turn.room.floor.locked:
        raise Refusal("room_locked", LOCKED)
    name = nickname(name)
    if holder := _holder(turn.room, name):
        message = Text(
            "Someone here is already called {name}. Choose another nickname.",
            "已经有人叫“{name}”了，请换一个昵称。",
        )
        raise Refusal("name_taken", message.format(name=holder.name), "name")
    return _sit(turn, name, key, None, None)


def seat_mind(turn: "Turn", name: str, mind: str, persona: str | None) -> str:
    name = name[: limits.NAME.most - 4]
    names = (name if n == 1 else f"{name} {n}" for n in count(1))
    return _sit(turn, next(n for n in names if not _holder(turn.room, n)), "", mind, persona)


def leave(turn: "Turn", seat: str, move: Leave) -> None:
    depart(turn, seat, Text("{name} left.", "{name} 离开了。").format(name=turn.room.seats[seat].name))


def depart(turn: "Turn", seat: str, notice: Text) -> None:
    founder = turn.room.founder
    turn.emit(Left(seat))
    room = turn.room
    turn.post(notice)
    if room.founder and room.founder != founder:
        message = Text("{name} is now the founder.", "{name} 现在是房主。")
        turn.post(message.format(name=room.seats[room.founder].name))
    cards.after_departure(turn)
    around.excuse(turn, seat)
    screens.after_departure(turn, seat)


def _sit(turn: "Turn", name: str, key: str, mind: str | None, persona: str | None) -> str:
    if len(turn.room.present) >= limits.SEATS.most:
        raise limits.SEATS.refusal("room_full")
    limits.ARRIVALS.check(len(turn.room.seats) + 1)
    seat = Seat(f"s{len(turn.room.seats) + 1}", name, key, mind, persona)
    turn.emit(Joined(seat))
    turn.post(Text("{name} joined.", "{name} 加入了。").format(name=name))
    return seat.id


def _holder(room: Room, name: str) -> Seat | None:
    outline = _outline(name)
    return next((seat for seat in room.present if _outline(seat.name) == outline), None)


@lru_cache(maxsize=4096)
def _outline(name: str) -> str:
    """What a name looks like across a table: names with one outline cannot be told apart."""
    visible = (c for c in folded(name) if c not in _BLANKS and c not in _JOINERS)
    return " ".join("".join(visible).translate(_LOOK_ALIKES).split())
