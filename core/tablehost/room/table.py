"""Addresses and room on the table. All of it is counted within one audience, so it gives nothing away."""

from operator import attrgetter
from typing import TYPE_CHECKING

from tablehost import limits
from tablehost.plugins.forms import Knobs, fields_of
from tablehost.refusal import Refusal
from tablehost.room.events import PutAway
from tablehost.room.rights import sees
from tablehost.room.state import AnyCard, Audience, Room
from tablehost.text import Text, folded, listed

if TYPE_CHECKING:
    from tablehost.room.turn import Turn


def next_handle(room: Room, kind: str, audience: Audience | None) -> str:
    prefix = f"{audience.name}/{kind}" if audience else kind
    return f"{prefix}#{room.counts.get(prefix, 0) + 1}"


def find(turn: "Turn", seat: str | None, handle: str) -> AnyCard:
    card = turn.room.cards.get(handle)
    if card is not None and (turn.directing or sees(card, seat)):
        return card
    known = listed(c.handle for c in turn.room.cards.values() if sees(c, seat))
    message = Text(
        "There is no card {handle} on the table. It holds: {known}.",
        "桌上没有 {handle} 这张卡片。桌上现有：{known}。",
    )
    message = message.format(handle=handle[: limits.ITEM.most], known=known or Text("nothing", "无"))
    raise Refusal("unknown_handle", message, "target")


def check_within(room: Room, audience: Audience, knobs: Knobs) -> None:
    """Refuse a private card that is handed to somebody who could not see it."""
    for field in fields_of(type(knobs)):
        chosen = getattr(knobs, field.name) if field.kind == "seats" else None
        if outside := [room.seats[s].name for s in chosen or () if room.has(s) and s not in audience.seats]:
            message = Text(
                "{names} could not see this private card. Show it to them too, or leave them out here.",
                "{names} 看不到这张私密卡片。请把他们加入可见范围，或在这里去掉他们。",
            )
            raise Refusal("outside_audience", message.format(names=listed(outside)), field.name)


def check_room_for(turn: "Turn", card: AnyCard) -> None:
    """Refuse a card that would be over a cap, or that could not be told from another open one."""
    if card.audience and not card.directed:
        own = [
            c for c in turn.room.cards.values() if c.audience and c.creator == card.creator and not c.directed
        ]
        if len(own) >= limits.PRIVATE_CARDS.most:
            message = Text(
                "You have {most} private cards on the table, which is the limit. Put one away.",
                "你在桌上已有 {most} 张私密卡片，达到上限。请先收起一张。",
            )
            raise Refusal("too_many_private", message.format(most=limits.PRIVATE_CARDS.most))
    if card.finished:
        return
    instruments = turn.registry.instruments
    # The game's cards are counted apart from people's, so that a crowded table cannot stop a game.
    beside = [
        other
        for other in turn.room.cards.values()
        if not other.finished
        and other.audience == card.audience
        and other.directed == card.directed
        and not (other.kind in instruments and instruments[other.kind].panel)
    ]
    active = [other for other in beside if _active(other)]
    if _active(card) and len(active) >= limits.OPEN_CARDS.most:
        message = Text(
            "{most} cards are open, which is the limit. Close one first: {known}.",
            "已有 {most} 张卡片在进行中，达到上限。请先结束一张：{known}。",
        )
        known = listed(other.handle for other in active)
        raise Refusal("table_full", message.format(most=limits.OPEN_CARDS.most, known=known))
    # An ordinary card may end up sealed, so it too is refused once a full table's worth has done that.
    if len(beside) - len(active) >= limits.HELD_CARDS.most + (limits.OPEN_CARDS.most if _active(card) else 0):
        message = Text(
            "{most} cards are sealed or long-lived, which is the limit. Reveal one or put one away.",
            "桌上已有 {most} 张已封存或长期保留的卡片，达到上限。请先揭晓或收起一张。",
        )
        raise Refusal("too_many_held", message.format(most=limits.HELD_CARDS.most))
    if _active(card):
        _check_title(card, [other for other in active if other.kind == card.kind])


def tidy(turn: "Turn") -> None:
    """Put away all but the latest finished cards of each audience."""
    if len(turn.room.cards) <= limits.FINISHED_CARDS.most:
        return
    finished: dict[Audience | None, list[AnyCard]] = {}
    for card in turn.room.cards.values():
        if card.finished:
            finished.setdefault(card.audience, []).append(card)
    for cards in finished.values():
        for card in sorted(cards, key=attrgetter("since"))[: -limits.FINISHED_CARDS.most]:
            turn.emit(PutAway(card.handle))


def _active(card: AnyCard) -> bool:
    return card.state == "open" and not card.lasting


def _check_title(card: AnyCard, same_kind: list[AnyCard]) -> None:
    if not same_kind:
        return
    if not (card.title and folded(card.title.en)):
        message = Text(
            "{handle} is still open. Give this one a title so that people can tell them apart.",
            "{handle} 还在进行中。请给这张卡片加个标题，方便大家区分。",
        )
        raise Refusal("title_needed", message.format(handle=same_kind[0].handle), "title")
    for other in same_kind:
        if other.title and folded(other.title.en) == folded(card.title.en):
            message = Text(
                "{handle} is already called “{title}”. Choose another title, or close it first.",
                "{handle} 已经叫“{title}”了。请换个标题，或先结束它。",
            )
            raise Refusal("title_taken", message.format(handle=other.handle, title=other.title), "title")
