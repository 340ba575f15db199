"""The room in pairs or groups, each with a channel of its own."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tablehost.refusal import Refusal
from tablehost.room.events import Floored
from tablehost.room.moves import Breakout, Rejoin
from tablehost.room.rights import check_present
from tablehost.room.state import BREAKOUT, PUBLIC, Breakouts
from tablehost.text import Text, listed

if TYPE_CHECKING:
    from tablehost.room.turn import Turn


def split(turn: "Turn", seat: str, move: Breakout) -> None:
    _check_leader(turn, seat)
    groups = _named(turn, move) if move.groups else _drawn(turn, move)
    _dissolve(turn)
    names = [listed(turn.room.seats[member].name for member in group) for group in groups]
    lines = [Text("{name} split the room into groups.", "{name} 把大家分成了小组。")]
    lines[0] = lines[0].format(name=turn.room.seats[seat].name)
    lines += [
        Text("Group {n}: {names}", "第 {n} 组：{names}").format(n=n, names=members)
        for n, members in enumerate(names, 1)
    ]
    turn.post(Text("\n".join(line.en for line in lines), "\n".join(line.zh for line in lines)))
    # No name is used twice, so a line that was meant for an earlier group is refused.
    stamp = turn.room.streams[PUBLIC][-1].number
    for n, group in enumerate(groups, 1):
        turn.group(f"{BREAKOUT}{stamp}-{n}", group, Text("Group {n}", "第 {n} 组").format(n=n))
    made = tuple(channel for name, channel in turn.room.channels.items() if name.startswith(BREAKOUT))
    turn.emit(Floored(replace(turn.room.floor, breakouts=Breakouts(seat, made))))


def rejoin(turn: "Turn", seat: str, move: Rejoin) -> None:
    breakouts = turn.room.floor.breakouts
    if breakouts is None:
        raise Refusal("no_breakout", Text("The room is not split into groups.", "现在没有分组。"))
    if seat != breakouts.opener:
        _check_leader(turn, seat)
    _dissolve(turn)
    turn.emit(Floored(replace(turn.room.floor, breakouts=None)))
    message = Text("{name} brought everyone back together.", "{name} 结束了分组讨论。")
    turn.post(message.format(name=turn.room.seats[seat].name))


def _dissolve(turn: "Turn") -> None:
    for name in turn.room.channels:
        if name.startswith(BREAKOUT):
            turn.group(name, ())


def _check_leader(turn: "Turn", seat: str) -> None:
    game, registry = turn.room.game, turn.registry
    director = registry.directors.get(game.director) if game and not (game.over or game.halted) else None
    host = director.show(game, registry).get("host") if game and director else None
    if seat not in (turn.room.founder, host):
        message = Text(
            "Only the founder or the game's host can make groups or end them. Ask one of them.",
            "只有房主或本局主持可以分组或结束分组，请找他们。",
        )
        raise Refusal("not_yours", message)


def _drawn(turn: "Turn", move: Breakout) -> list[list[str]]:
    people = list(dict.fromkeys(move.who or (seat.id for seat in turn.room.present if not seat.mind)))
    check_present(turn.room, people, "who")
    size = move.size or 2
    # Groups differ by one at most, and nobody is left alone.
    count = min(-(-len(people) // size), len(people) // 2)
    if count < 2:
        message = Text(
            "{n} people do not make two groups of {size}. Choose a smaller size, or more people.",
            "{n} 个人分不出两个 {size} 人小组。请减少每组人数，或多选几个人（至少四人）。",
        )
        raise Refusal("too_few", message.format(n=len(people), size=size), "size")
    turn.chance.shuffle(people)
    return [people[n::count] for n in range(count)]


def _named(turn: "Turn", move: Breakout) -> list[list[str]]:
    if move.size or move.who:
        message = Text("Give `groups`, or `size` and `who`.", "`groups` 不能与 `size`、`who` 同时使用。")
        raise Refusal("bad_move", message, "groups")
    groups = [list(group) for group in move.groups or ()]
    members = [member for group in groups for member in group]
    check_present(turn.room, members, "groups")
    if len(set(members)) < len(members) or min(map(len, groups)) < 2:
        message = Text(
            "Put two or more in each group, and nobody in two groups.", "每组至少两人，每人只能在一个组里。"
        )
        raise Refusal("bad_value", message, "groups")
    return groups
