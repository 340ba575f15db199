"""Before the game: who hosts, who plays, and how the dials are set."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tablehost import Cartridge, Refusal, Text, Turn, events, listed, moves
from tablehost_cartridges import bounds, ending, flow, hosting, parts
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.play import Play
from tablehost_cartridges.practice import PRACTICE
from tablehost_cartridges.state import HOUSE, State
from tablehost_cartridges.wording import spelled

_TOO_FEW = Text(
    "{game} needs at least {least} players and has {count}. Wait for more people, or add practice players.",
    "{game}至少需要 {least} 名玩家，现在有 {count} 名。请等更多人加入，或添加陪练。",
)


def open_lobby(turn: Turn, seat: str, cartridge: Cartridge, move: moves.Load) -> Play:
    assert isinstance(cartridge, FlowCartridge)
    book = cartridge.book
    host = None if book.parts else hosting.first_host(turn, seat, book, move.host)
    people = [s.id for s in turn.room.present if not s.mind and s.id != host]
    all_in = len(people) <= bounds.SMALL_ROOM or not book.flow
    people.sort(key=lambda person: person != seat)
    return _open(turn, seat, cartridge, host, seat, move.dials, people if all_in else [], all_in)


def rematch(old: Play, seat: str) -> Play:
    """The same table again, with those who arrived too late for the last game."""
    turn, state = old.turn, old.state
    left_out = {*state.players, *state.sitting_out, state.host}
    late = [s.id for s in turn.room.present if not s.mind and s.id not in left_out]
    players = [player for player in (*state.players, *late) if turn.room.has(player)]
    host = state.host if turn.room.has(state.host) else None
    return _open(turn, seat, old.cartridge, host, state.stand_in, state.dials, players, True)


def sit(play: Play, seat: str, playing: bool) -> None:
    if not playing:
        _seat(play, [player for player in play.state.players if player != seat])
    elif seat not in play.state.players and not _admit(play, seat):
        raise _full(play)


def sit_persona(play: Play, seat: str, playing: bool) -> None:
    if seat not in hosting.seated(play.turn):
        message = Text(
            "Choose a persona that is in the room. People decide for themselves.",
            "请选择一个在房间里的角色。真人由自己决定是否加入。",
        )
        raise Refusal("unknown_seat", message, "seat")
    sit(play, seat, playing)
    if playing and seat == play.state.host:
        choose_host(play, HOUSE)


def choose_host(play: Play, asked: str) -> None:
    """The new host gives up their place as a player. A person may take it again."""
    former, host = play.state.host, hosting.checked(play.turn, play.book, asked)
    if host == former:
        return
    play.change(host=host)
    _announce_host(play)
    if host:
        sit(play, host, False)
    if (
        former
        and play.state.all_in
        and not play.turn.room.seats[former].mind
        and former not in play.state.players
    ):
        _admit(play, former)
    if host == play.state.stand_in:
        play.change(stand_in=None)
    hosting.follow(play)


def dial(play: Play, name: str, value: Any) -> None:
    dials = play.book.dials
    if name not in dials:
        message = Text(
            "{game} has no dial “{name}”. It has: {known}. For another variant, fork the cartridge.",
            "{game}没有“{name}”这个选项。可调整：{known}。想玩别的变体，请复制卡带再修改。",
        )
        known = listed(dials) or Text("none", "无")
        raise Refusal(
            "unknown_dial", message.format(game=play.book.name, name=name[:40], known=known), "name"
        )
    chosen = dials[name]
    if chosen.range and isinstance(value, str) and re.fullmatch(r"-?\d{1,9}", value.strip()):
        value = int(value)
    if not chosen.allows(value):
        value = chosen.default
        message = Text(
            "“{dial}” cannot be set to that, so it is: {value}.", "“{dial}”不能这样设置，已改为：{value}。"
        )
    elif value != play.state.dials[name]:
        message = Text("“{dial}” is now: {value}.", "“{dial}”已设为：{value}。")
    else:
        return
    play.change(dials=play.state.dials | {name: value})
    play.turn.post(
        message.format(dial=chosen.label, value=spelled(value, (chosen.choices or {}).__getitem__))
    )


def add_practice(play: Play) -> None:
    least, most = play.cartridge.players
    if len(play.state.players) >= most:
        raise _full(play)
    for _ in range(max(1, least - len(play.state.players))):
        _admit(play, _practice_player(play))


def start(play: Play) -> None:
    _add_minds(play)
    if len(play.state.players) < play.cartridge.players[0]:
        raise Refusal("too_few", _too_few(play))
    turn, players = play.turn, play.state.players
    for seat in _practising(turn):
        if seat not in players:
            turn.play(seat, moves.Leave())
    play.change(sitting_out=tuple(seat.id for seat in turn.room.present if seat.id not in players))
    play.change(candidates=())
    flow.begin(play)


def hear(play: Play, happened: Sequence[events.Event]) -> None:
    for event in happened:
        match event:
            case events.Joined(seat=seat) if play.state.all_in and not seat.mind:
                _admit(play, seat.id)
            case events.Left(seat=gone):
                sit(play, gone, False)


def close_if_due(play: Play) -> None:
    state, now = play.state, play.turn.now
    enough = len(state.players) >= play.cartridge.players[0]
    if state.closes is not None and state.closes <= now:
        if enough:
            start(play)
        elif state.short:
            ending.fold(play, "too_few")
        else:
            play.turn.post(_too_few(play))
            play.change(short=True, closes=now + bounds.SHORT_LOBBY_SECONDS)
    elif state.short and enough:
        play.change(short=False, closes=now + bounds.LOBBY_SECONDS)


def _open(
    turn: Turn,
    seat: str,
    cartridge: Cartridge,
    host: str | None,
    stand_in: str | None,
    dials: Mapping[str, Any],
    players: Sequence[str],
    all_in: bool,
) -> Play:
    room = turn.room
    defaults = {field.name: field.default for field in cartridge.dials}
    closes = turn.now + bounds.LOBBY_SECONDS
    people = [s.id for s in room.present if not s.mind and s.id != host]
    stand_in = stand_in if stand_in in people else next(iter(people), None)
    state = State(seat, room.founder, host, defaults, (), stand_in=stand_in, all_in=all_in, closes=closes)
    if room.game and isinstance(before := room.game.state, State):
        state = replace(state, drawn=before.drawn, cued=before.cued, lists=before.lists)
        for handle in before.cards:
            if handle in room.cards:
                turn.play(seat, moves.Away(target=handle))
    turn.begin(cartridge, state)
    play = Play(turn)
    turn.post(
        Text("{name} set up {game}.", "{name} 发起了{game}。").format(
            name=play.name(seat), game=cartridge.name
        )
    )
    for name, value in dials.items():
        dial(play, name, value)
    for player in players:
        _admit(play, player)
    if host:
        _announce_host(play)
    if play.book.flow:
        _add_minds(play)
    elif len(play.state.players) < cartridge.players[0]:
        raise Refusal("too_few", _too_few(play))
    else:
        parts.begin(play)
    hosting.follow(play)
    return play


def _announce_host(play: Play) -> None:
    host = play.state.host
    play.turn.note("host", seat=host)
    message = Text("{name} is the host.", "本局由 {name} 主持。")
    play.turn.post(message.format(name=play.name(host) if host else Text("The house", "房间")))


def _add_minds(play: Play) -> None:
    """Fill the places that the cartridge keeps for personas: with practice players, if there is no model."""
    turn = play.turn
    for _ in range(play.book.players.minds - len(play.state.minds)):
        free = (seat for seat in hosting.seated(turn) if seat not in (*play.state.players, play.state.host))
        persona = next(free, None) or hosting.bring(turn, play.state.loader, None, facilitates=False)
        _admit(play, persona or _practice_player(play))


def _practice_player(play: Play) -> str:
    turn, seated = play.turn, _practising(play.turn)
    idle = next((seat for seat in seated if seat not in play.state.players), None)
    name = Text("Practice {n}", "陪练 {n}").format(n=len(seated) + 1)[turn.room.lang]
    return idle or turn.seat(name, PRACTICE)


def _admit(play: Play, seat: str) -> bool:
    """In a full game, a practice player gives up its place."""
    players, size = list(play.state.players), play.book.players
    if not play.turn.room.seats[seat].mind and len(play.state.people) >= size.max - size.minds:
        return False
    if len(players) >= play.cartridge.players[1]:
        spare = [player for player in _practising(play.turn) if player in players]
        if not spare:
            return False
        players.remove(spare[-1])
    _seat(play, [*players, seat])
    return True


def _seat(play: Play, players: Sequence[str]) -> None:
    seats = [seat for seat in play.turn.room.present if seat.id in players]
    play.change(
        players=tuple(s.id for s in seats),
        people=tuple(s.id for s in seats if not s.mind),
        minds=tuple(s.id for s in seats if s.mind),
    )


def _practising(turn: Turn) -> list[str]:
    return [seat.id for seat in turn.room.present if seat.mind == PRACTICE]


def _too_few(play: Play) -> Text:
    return _TOO_FEW.format(
        game=play.book.name, least=play.cartridge.players[0], count=len(play.state.players)
    )


def _full(play: Play) -> Refusal:
    message = Text(
        "{game} takes at most {most} players. You can watch this game.",
        "{game}最多 {most} 名玩家。这一局可以旁观。",
    )
    return Refusal("game_full", message.format(game=play.book.name, most=play.cartridge.players[1]))
