"""A cartridge that comes with its `load`, and is on no shelf of the server's."""

from tablehost.plugins.director import BrokenCartridge, Cartridge
from tablehost.refusal import Refusal
from tablehost.room.state import Room
from tablehost.room.turn import Turn
from tablehost.text import Text


def check_bringer(room: Room, seat: str) -> None:
    """Its author could have written it to show them everyone's secrets, so it takes the founder."""
    if seat != room.founder:
        message = Text(
            "Only the founder can bring a game of their own. Start a room to play yours.",
            "只有房主可以带来自己的游戏。想玩你的游戏，请自己开一个房间。",
        )
        raise Refusal("not_yours", message, "source")


def unplayable(cause: object) -> Refusal:
    message = Text("This cartridge cannot be played: {cause}", "这个卡带还不能玩：{cause}")
    return Refusal("broken_cartridge", message.format(cause=str(cause)), "source")


def brought(turn: Turn, seat: str, source: str) -> Cartridge:
    check_bringer(turn.room, seat)
    try:
        return turn.registry.read_source(source)
    except BrokenCartridge as broken:
        raise unplayable(broken.faults[0]) from None
