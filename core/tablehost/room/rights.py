"""Who can see a card or act on it, and checks that a seat is present or a person."""

from collections.abc import Iterable

from tablehost.refusal import Refusal
from tablehost.room.state import AnyCard, Room
from tablehost.text import Text


def sees(card: AnyCard, seat: str | None) -> bool:
    return card.audience is None or seat in card.audience.seats


def steward(room: Room, card: AnyCard) -> str | None:
    """Who has the creator's rights: the creator, else the founder, else the longest-seated person."""
    if room.has(card.creator):
        return card.creator
    heirs = [seat.id for seat in room.present if not seat.mind and sees(card, seat.id)]
    return room.founder if room.founder in heirs else next(iter(heirs), None)


def holders(room: Room, card: AnyCard) -> dict[str | None, tuple[str, ...]]:
    """The seats that have rights over a card, with those rights."""
    if card.directed:
        return {}
    held = {room.founder: ("close", "away"), steward(room, card): ("close", "reveal", "away")}
    held.pop(None, None)
    return held


def rights(room: Room, card: AnyCard, seat: str | None) -> tuple[str, ...]:
    return holders(room, card).get(seat, ())


def check_person(room: Room, seat: str) -> None:
    if room.seats[seat].mind:
        raise Refusal("people_only", Text("Only a person can decide that.", "这件事只能由真人决定。"))


def check_present(room: Room, seats: Iterable[str], field: str) -> None:
    if not all(map(room.has, seats)):
        message = Text("Choose from the seats that are in the room.", "请从房间里现有的座位中选择。")
        raise Refusal("unknown_seat", message, field)
