"""What the roll and the spinner share: who throws, and who sees a throw."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from tablehost import Card, Change, Entry, Label, Scene, Seats, Seconds, Setup, Shown, Text, Value, Why

Throw = tuple[int, ...]
"""The faces of the dice, or the place of one option."""


class RoomsThrows(Value, frozen=True):
    """What the room threw without anyone's tap."""

    late: tuple[str, ...] = ()
    """The stragglers that it threw for at the deadline."""
    tie_breaks: tuple[dict[str, Throw], ...] = ()


ThrownCard = Card[Any, RoomsThrows, Throw]

Who = Annotated[
    Seats | None,
    Label("Hand it to", "交给谁", hint=Text("Choose nobody, and it happens at once.", "不选则立即出结果。")),
]
Visibility = Annotated[
    Literal["open", "own", "blind"],
    Label(
        "Who sees a result",
        "谁能看结果",
        choices={
            "open": Text("Everyone, at once", "明：所有人立即可见"),
            "own": Text("Its holder alone", "暗：只有本人可见"),
            "blind": Text("Nobody, until the reveal", "盲：揭晓前谁都看不到"),
        },
    ),
]
TimeLimit = Annotated[
    Seconds | None,
    Label(
        "Time limit, in seconds",
        "限时（秒）",
        hint=Text("When it is up, the room goes for anyone who has not.", "时间一到，没动手的人由房间代劳。"),
        rare=True,
    ),
]
STAGES = {"open": ("closed", "sealed"), "sealed": ("revealed",), "closed": (), "revealed": ()}


def begin(knobs: Any, scene: Scene, throw: Callable[[], Throw]) -> Setup:
    if knobs.who:
        return Setup(who=scene.who(knobs.who), seconds=knobs.seconds, data=RoomsThrows())
    return Setup(entries=(Entry(scene.seat, throw()),), state=_end(knobs), data=RoomsThrows())


def finish(card: ThrownCard, why: Why, throw: Callable[[], Throw]) -> Change:
    late = _missing(card) if why == "time" else ()
    entries = tuple(Entry(seat, throw()) for seat in late)
    return Change(entries=entries, data=RoomsThrows(late), state=_end(card.knobs))


def by_seat(card: ThrownCard) -> dict[str, Throw]:
    """A throw that a game made with no host is under the empty seat."""
    return {entry.seat or "": entry.value for entry in card.entries}


def public(card: ThrownCard, read: Callable[[Throw], object]) -> Shown:
    thrown = by_seat(card)
    shown = {"visibility": card.knobs.visibility, "thrown": list(thrown)}
    if card.state != "open":
        shown |= if_any({"late": card.data.late, "silent": _missing(card)})
    if card.finished or card.knobs.visibility == "open":
        shown["throws"] = {seat: read(throw) for seat, throw in thrown.items()}
    return shown


def if_any(fields: Shown) -> dict[str, Any]:
    """Fields that most cards have no use for are left out, not sent empty to every seat."""
    return {name: value for name, value in fields.items() if value}


def private(card: ThrownCard, seat: str, read: Callable[[Throw], object]) -> Shown:
    own = card.values_of(seat) if card.knobs.visibility == "own" and not card.finished else []
    return {"yours": read(own[0])} if own else {}


def disclosed(card: ThrownCard) -> tuple[str, ...]:
    return {"open": ("throws",), "own": ("yours",), "blind": ()}[card.knobs.visibility]


def _missing(card: ThrownCard) -> tuple[str, ...]:
    if not card.who:
        return ()
    thrown = by_seat(card)
    return tuple(seat for seat in card.who if seat not in thrown)


def _end(knobs: Any) -> str:
    return "closed" if knobs.visibility == "open" else "sealed"
