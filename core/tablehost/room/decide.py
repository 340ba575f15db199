"""The one door. Each function takes a room and returns the turn that follows, or raises a Refusal."""

from random import Random

from tablehost.plugins.registry import Registry
from tablehost.refusal import Refusal
from tablehost.room import around, cards, door, events, founder, seats, table, tempo
from tablehost.room.brought import brought
from tablehost.room.moves import Load, Move
from tablehost.room.state import BREAKOUT, Room
from tablehost.room.turn import RULES, Turn
from tablehost.text import Text, listed


def decide(room: Room, registry: Registry, seat: str, move: Move, now: float, chance: Random) -> Turn:
    """A seat's move, with whatever the game does in answer. A plugin's own exception passes through."""
    if not room.has(seat):
        raise Refusal(
            "no_seat", Text("You have left this room. Join it again.", "你已离开这个房间，请重新加入。")
        )
    turn = Turn(room, registry, now, chance)
    if type(move) in RULES:
        turn.play(seat, move)
        _direct(turn)
    elif isinstance(move, Load):
        _load(turn, seat, move)
    else:
        turn.directing = True
        next(d for d in registry.directors.values() if type(move) in d.moves).decide(turn, seat, move)
    table.tidy(turn)
    return turn


def admit(
    room: Room, registry: Registry, name: str, key: str, now: float, chance: Random
) -> tuple[Turn, str]:
    """A person's arrival, and the id of their seat."""
    turn = Turn(room, registry, now, chance)
    seat = seats.join(turn, name, key)
    _direct(turn)
    return turn, seat


def expire(room: Room, registry: Registry, now: float, chance: Random) -> Turn:
    """Fire every deadline that has come. Nobody could be refused, so a game that fails here is halted."""
    turn = Turn(room, registry, now, chance)
    founder.expire(turn)
    tempo.expire(turn)
    now = turn.now
    for card in turn.room.cards.values():
        if card.deadline is not None and card.deadline <= now:
            cards.settle(turn, card, "time")
    around.expire(turn)
    door.expire(turn)
    settled, count, lines = turn.room, len(turn.events), len(turn.lines)
    try:
        _direct(turn)
        game = turn.room.game
        if game and not game.over and (game.halted or (game.deadline is not None and game.deadline <= now)):
            raise TimeoutError("the game did not move past its deadline")
    except Exception as error:
        cards.log_failure("the game", error)
        turn.room = settled
        del turn.events[count:], turn.lines[lines:]
        _halt(turn)
    table.tidy(turn)
    return turn


def _halt(turn: Turn) -> None:
    """Stop a game that cannot go on. Its cards are put away, so that its secrets stay hidden."""
    for card in turn.room.cards.values():
        if card.directed:
            cards.put_away(turn, card.handle)
    turn.emit(events.Halted())
    for name in turn.room.channels:
        if not name.startswith(BREAKOUT):
            turn.group(name, ())
    turn.post(Text("The game has stopped because its plugin failed.", "游戏插件出错，本局已停止。"))


def _load(turn: Turn, seat: str, move: Load) -> None:
    shelf = turn.registry.cartridges
    if move.source is not None:
        shelf = {move.cartridge: brought(turn, seat, move.source)}
    if move.cartridge not in shelf:
        message = Text(
            "“{id}” is not on the shelf. Choose from: {known}.", "游戏架上没有“{id}”。可选：{known}。"
        )
        raise Refusal(
            "unknown_cartridge", message.format(id=move.cartridge, known=listed(shelf)), "cartridge"
        )
    game = turn.room.game
    if game and game.halted and not game.over:
        _halt(turn)
    elif game and not game.over:
        message = Text(
            "A game is already on. Finish or abort it first.", "已经有游戏在进行，请先结束或中止它。"
        )
        raise Refusal("game_on", message)
    turn.directing = True
    cartridge = shelf[move.cartridge]
    turn.registry.directors[cartridge.director].load(turn, seat, cartridge, move)


def _direct(turn: Turn) -> None:
    game = turn.room.game
    if game is None or game.over or game.halted:
        return
    # A director learns that an anonymous card was answered, but not by whom or with what.
    seen = [events.Held(e.handle, ()) if isinstance(e, events.Held) else e for e in turn.events]
    turn.directing = True
    turn.registry.directors[game.director].react(turn, seen)
