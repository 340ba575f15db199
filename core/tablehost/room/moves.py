"""The moves that every room takes, and the answer that each one gets."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, get_args

import pydantic
from msgspec import Struct

from tablehost import limits
from tablehost.plugins.forms import Form, Item, Items, Label, Prose, Seats, Seconds
from tablehost.refusal import Refusal
from tablehost.text import Text, listed

Reaction = Literal["👍", "❤️", "😂", "😮", "🤔", "👏"]
REACTIONS: tuple[str, ...] = get_args(Reaction)


class Move(Form):
    """The docstring of each move is its entry in the reference."""

    do: ClassVar[str]


class Say(Move):
    """Say a line: to the room, whispered `to` some seats, or in a `channel`.

    `about` is a card's handle, kept if all who get the line can see that card. `@Name` adds to `mentions`.
    """

    do = "say"
    text: Annotated[Prose, pydantic.Field(min_length=1)]
    to: Seats | None = None
    channel: Item | None = None
    about: str | None = None
    mentions: Seats | None = None


class React(Move):
    """Put a reaction on a recent `line`, or take yours back."""

    do = "react"
    line: Item
    emoji: Reaction


class GoAround(Move):
    """Wait for a line from each of `who`: by default, all the other people."""

    do = "go_around"
    question: Annotated[Prose | None, Label("Question", "问题")] = None
    who: Annotated[Seats | None, Label("Who", "参与者")] = None
    seconds: Annotated[Seconds, Label("Seconds", "秒数")] = 120


class Pass(Move):
    """Say nothing in this go-around."""

    do = "pass"


class EndAround(Move):
    """End the go-around early. Its opener and the founder may."""

    do = "end_around"


class Breakout(Move):
    """As founder or host, give `groups` of seats a channel each, or let chance split `who` by `size`."""

    do = "breakout"
    size: Annotated[
        int | None, pydantic.Field(ge=2, le=limits.SEATS.most), Label("People in a group", "每组人数")
    ] = None
    who: Annotated[Seats | None, Label("Who", "参与者")] = None
    groups: Annotated[list[Seats] | None, pydantic.Field(max_length=limits.SEATS.most)] = None


class Rejoin(Move):
    """As founder or host, end the breakout groups."""

    do = "rejoin"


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
    """Open the lobby of a game. `host` is the seat that voices it, or `house` for stock lines.

    The founder may give the `source` of a cartridge that is not on the shelf.
    """

    do = "load"
    cartridge: Item
    # To the letter: a trimmed text would be read afresh, on the rooms' thread.
    source: Annotated[str, pydantic.StringConstraints(strip_whitespace=False)] | None = None
    dials: dict[str, Any] = pydantic.Field(default_factory=dict)
    host: Item | None = None


class Invite(Move):
    """Give a persona a seat. From a persona it is only a proposal, which a person settles with `admit`."""

    do = "invite"
    persona: Item


class Admit(Move):
    """Agree to the guest that a persona proposed, or decline. People only."""

    do = "admit"
    agree: bool


class Retire(Move):
    """Send a persona away. A person may; so may a facilitating persona, while no game is on."""

    do = "retire"
    seat: Item


class Wake(Move):
    """Let personas speak unprompted, or stop them. People only."""

    do = "wake"
    on: bool


class Adopt(Move):
    """Keep an imported persona in this room alone, and seat it. People only."""

    do = "adopt"
    id: Annotated[str, pydantic.Field(min_length=1, max_length=limits.TITLE.most)]
    name: Item
    character: Prose
    manner: Prose = ""
    summary: Annotated[str, pydantic.Field(max_length=limits.ITEM.most)] = ""
    tags: Items = pydantic.Field(default_factory=list)
    emblem: Annotated[str, pydantic.Field(max_length=limits.EMBLEM.most)] = ""
    credit: Prose = ""


class TvOn(Move):
    """Let a TV show what is public. `key` is the SHA-256 of its `tv` cookie, in hex. People only."""

    do = "tv_on"
    key: Annotated[str, pydantic.Field(pattern="^[0-9a-f]{64}$")]


class TvOff(Move):
    """Disconnect every TV that was let in. People only."""

    do = "tv_off"


class Leave(Move):
    """Give up your seat for good."""

    do = "leave"


class Pause(Move):
    """Stop every countdown. Moves are still taken. Founder only."""

    do = "pause"


class Resume(Move):
    """Let the countdowns run on from where they stopped. Founder only."""

    do = "resume"


class AddTime(Move):
    """Lengthen every running countdown. Founder only."""

    do = "add_time"
    seconds: Annotated[Seconds, Label("Seconds", "秒数")]


class Skip(Move):
    """Stop waiting for a seat wherever it is publicly awaited now. Founder only."""

    do = "skip"
    seat: Item


class Remove(Move):
    """Take a seat away, as if its holder had left. Founder only."""

    do = "remove"
    seat: Item


class Lock(Move):
    """Refuse new people, or admit them again. Founder only."""

    do = "lock"
    on: bool


class HandOver(Move):
    """Make another person the founder. Founder only."""

    do = "hand_over"
    seat: Item


class TakeOver(Move):
    """Ask to stand in for a founder who has gone quiet. That founder takes the room back with it at once."""

    do = "take_over"


class Object(Move):
    """Refuse a pending `take_over`. Any person may."""

    do = "object"


ROOM_MOVES: tuple[type[Move], ...] = (
    *(Say, React, GoAround, Pass, EndAround, Breakout, Rejoin),
    *(TvOn, TvOff),
    *(Arm, Touch, Close, Reveal, Away, Load),
    *(Pause, Resume, AddTime, Skip, Remove, Lock, HandOver, TakeOver, Object),
    *(Invite, Admit, Retire, Wake, Adopt, Leave),
)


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
    """The typed move that a client's JSON stands for. Its `id` belongs to the transport, but in `adopt`."""
    if not isinstance(raw, Mapping) or not isinstance(do := raw.get("do"), str):
        message = Text(
            "A move is a JSON object whose `do` is one of: {known}.",
            "操作应为 JSON 对象，其 `do` 为以下之一：{known}。",
        )
        raise Refusal("bad_move", message.format(known=listed(moves)))
    if do not in moves:
        message = Text("There is no move “{do}”. Use one of: {known}.", "没有“{do}”这个操作。可用：{known}。")
        raise Refusal("unknown_move", message.format(do=do[: limits.ITEM.most], known=listed(moves)), "do")
    kind = moves[do]
    beside = ("do",) if kind is Adopt else ("do", "id")
    return kind.read({name: value for name, value in raw.items() if name not in beside})
