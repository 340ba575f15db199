"""The moves that every room takes, and the answer that each one gets."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

import pydantic
from msgspec import Struct

from tablehost import limits
from tablehost.plugins.forms import Form, Item, Label, Prose, Seats
from tablehost.refusal import Refusal
from tablehost.text import Text, listed


class Move(Form):
    """The docstring of each move is its entry in the reference."""

    do: ClassVar[str]


class Say(Move):
    """Say a line: to the room, whispered `to` some seats, or in a `channel`."""

    do = "say"
    text: Annotated[Prose, pydantic.Field(min_length=1)]
    to: Seats | None = None
    channel: Item | None = None


class Arm(Move):
    """Put an instrument on the table. An `audience` of seats, or a channel's name, makes the card private."""

    do = "arm"
    kind: Item
    title: Annotated[str | None, pydantic.Field(max_length=limits.TITLE.most), Label("Title", "标题")] = None
    knobs: dict[str, Any] = pydantic.Field(default_factory=dict)
    audience: Seats | Item | None = None


class Touch(Move):
    """Do one of a card's actions. The action's own fields stand beside `target` and `action`."""

    do = "touch"
    model_config = pydantic.ConfigDict(extra="allow")
    target: str
    action: Item


class Close(Move):
    """Stop a card's input."""

    do = "close"
    target: str


class Reveal(Move):
    """Publish what a card holds, once its declared moment has come."""

    do = "reveal"
    target: str


class Away(Move):
    """Take a card off the table. Its record stays in the stream."""

    do = "away"
    target: str


class Load(Move):
    """Open the lobby of a game. `host` is the seat that voices it, or `house` for stock lines."""

    do = "load"
    cartridge: Item
    dials: dict[str, Any] = pydantic.Field(default_factory=dict)
    host: Item | None = None


class Invite(Move):
    """Give a persona a seat."""

    do = "invite"
    persona: Item


class Leave(Move):
    """Give up your seat for good."""

    do = "leave"


ROOM_MOVES: tuple[type[Move], ...] = (Say, Arm, Touch, Close, Reveal, Away, Load, Invite, Leave)


class Answer(Struct, frozen=True, omit_defaults=True):
    ok: bool
    handle: str | None = None
    seat: str | None = None
    code: str | None = None
    message: Text | None = None
    field: str | None = None
    proof: str | None = None


def refused(refusal: Refusal) -> Answer:
    return Answer(False, code=refusal.code, message=refusal.message, field=refusal.field)


def read_move(raw: object, moves: Mapping[str, type[Move]]) -> Move:
    """The typed move that a client's JSON stands for. Its `id` belongs to the transport."""
    if not isinstance(raw, Mapping) or not isinstance(do := raw.get("do"), str):
        message = Text(
            "A move is a JSON object whose `do` is one of: {known}.",
            "操作应为 JSON 对象，其 `do` 为以下之一：{known}。",
        )
        raise Refusal("bad_move", message.format(known=listed(moves)))
    if do not in moves:
        message = Text("There is no move “{do}”. Use one of: {known}.", "没有“{do}”这个操作。可用：{known}。")
        raise Refusal("unknown_move", message.format(do=do[: limits.ITEM.most], known=listed(moves)), "do")
    return moves[do].read({name: value for name, value in raw.items() if name not in ("do", "id")})
