"""Moves coming in as JSON and views going out as JSON, the same over HTTP and the socket."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import msgspec

from tablehost import limits
from tablehost.live import meters
from tablehost.live.feed import Delta
from tablehost.live.room import LiveRoom
from tablehost.refusal import Refusal
from tablehost.room.brought import check_bringer
from tablehost.room.codec import to_json
from tablehost.room.moves import Answer
from tablehost.room.view import CardView, LineView, View, as_record
from tablehost.text import Lang, Text
from tablehost.web.access import Site, Visitor

MoveId = str | int | None


class Wire(Protocol):
    """How a socket's frames are written."""

    def opening(self, view: View, lang: Lang) -> bytes: ...

    def change(self, change: Delta, names: Mapping[str, str], lang: Lang) -> bytes: ...

    def draft(self, seat: str, text: str | None, lang: Lang) -> bytes: ...


class JsonWire:
    def opening(self, view: View, lang: Lang) -> bytes:
        return to_json({"type": "view", **msgspec.structs.asdict(view)}, lang)

    def change(self, change: Delta, names: Mapping[str, str], lang: Lang) -> bytes:
        frame: dict[str, Any] = {"type": "change"}
        if change.company:
            frame |= msgspec.structs.asdict(change.company)
        if change.floor:
            frame |= msgspec.structs.asdict(change.floor)
        if change.channels is not None:
            frame["channels"] = change.channels
        for part in ("stream", "cards", "gone", "game"):
            if value := getattr(change, part):
                frame[part] = value
        if change.stream and change.cards:
            frame["stream"] = [_without_repeat(line, change.cards) for line in change.stream]
        return to_json(frame, lang)

    def draft(self, seat: str, text: str | None, lang: Lang) -> bytes:
        return to_json({"type": "draft", "draft": {"seat": seat, "text": text}}, lang)


def _without_repeat(line: LineView, cards: Sequence[CardView]) -> LineView:
    """A record of a card that the same frame puts on the table only names it."""
    for card in cards if line.card else ():
        if card is line.card or as_record(card) == line.card:
            return msgspec.structs.replace(line, card=None, about=card["handle"])
    return line


class Replies(Protocol):
    def __call__(self, move_id: MoveId, answer: Answer, /) -> None: ...


def read_json(body: bytes | str) -> Any:
    if (
        len(body) > limits.FRAME.most // 4
        and len(body if isinstance(body, bytes) else body.encode()) > limits.FRAME.most
    ):
        raise limits.FRAME.refusal("too_large")
    try:
        return msgspec.json.decode(body)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        message = Text("That is not JSON that can be read: {cause}.", "无法读取这段 JSON：{cause}。")
        raise Refusal("bad_json", message.format(cause=cause)) from None


def take_move(site: Site, room: LiveRoom, visitor: Visitor, body: bytes | str, replies: Replies) -> None:
    """Hand a client's move to its room. Whatever is wrong with it, it gets exactly one answer."""
    move_id: MoveId = None

    def reply(answer: Answer) -> None:
        meters.answers[answer.code] += 1
        replies(move_id, answer)

    try:
        raw = read_json(body)
        move_id = _id_of(raw)
        site.pace_move(visitor)
        if isinstance(raw, dict) and isinstance(raw.get("source"), str) and raw.get("do") == "load":
            check_bringer(room.feed.room, visitor.seat)
            site.rooms.workshop.pace(limits.DRY_RUNS, site.address())
            site.rooms.workshop.admit(raw["source"], room.lang)
            # Asked for again: it could have been deleted during the dry run.
            room = site.room(room.id)
    except Refusal as refusal:
        room.refuse(refusal, reply)
    else:
        # In `adopt` the id is the persona's too, and a card that is brought again is a new move.
        receipt = None if move_id is None or raw.get("do") == "adopt" else visitor.receipt(move_id)
        room.submit(visitor.seat, raw, reply, receipt)


def answer_fields(answer: Answer) -> dict[str, Any]:
    return {name: value for name, value in msgspec.structs.asdict(answer).items() if value is not None}


def _id_of(raw: object) -> MoveId:
    move_id = raw.get("id") if isinstance(raw, dict) else None
    if move_id is None or (isinstance(move_id, str | int) and len(str(move_id)) <= limits.ITEM.most):
        return move_id
    message = Text(
        "A move's `id` is a short string or a whole number.", "操作的 `id` 应为较短的字符串或整数。"
    )
    raise Refusal("bad_move", message, "id")
