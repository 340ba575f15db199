"""What the roll and the spinner share: who throws, who sees a throw, and the promises about both."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from tablehost import Card, Change, Clause, Entry, Label, Scene, Seats, Setup, Shown, Text, Why
from tablehost.testing import Trial

Throw = tuple[int, ...]
"""The faces of the dice, or the place of one option."""
ThrownCard = Card[Any, Any, Throw]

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
STAGES = {"open": ("closed", "sealed"), "sealed": ("revealed",), "closed": (), "revealed": ()}


def begin(knobs: Any, scene: Scene, throw: Callable[[], Throw], data: object = None) -> Setup:
    if knobs.who:
        return Setup(who=scene.who(knobs.who), data=data)
    return Setup(entries=(Entry(scene.seat, throw()),), state=_end(knobs), data=data)


def finish(card: ThrownCard, why: Why, throw: Callable[[], Throw]) -> Change:
    thrown = by_seat(card)
    late = [seat for seat in card.who if seat not in thrown] if why == "time" else []
    return Change(entries=tuple(Entry(seat, throw()) for seat in late), state=_end(card.knobs))


def by_seat(card: ThrownCard) -> dict[str, Throw]:
    """A throw that a game made with no host is under the empty seat."""
    return {entry.seat or "": entry.value for entry in card.entries}


def public(card: ThrownCard, read: Callable[[Throw], object]) -> Shown:
    shown = {"visibility": card.knobs.visibility, "thrown": len(card.entries)}
    if card.finished or card.knobs.visibility == "open":
        return shown | {"throws": {seat: read(throw) for seat, throw in by_seat(card).items()}}
    return shown


def private(card: ThrownCard, seat: str, read: Callable[[Throw], object]) -> Shown:
    own = card.values_of(seat) if card.knobs.visibility == "own" and not card.finished else []
    return {"yours": read(own[0])} if own else {}


def disclosed(card: ThrownCard) -> tuple[str, ...]:
    return {"open": ("throws",), "own": ("yours",), "blind": ()}[card.knobs.visibility]


def _end(knobs: Any) -> str:
    return "closed" if knobs.visibility == "open" else "sealed"


def _one_final_throw(trial: Trial) -> bool:
    seats = [entry.seat for entry in trial.card.entries]
    return (
        len(seats) == len(set(seats))
        and set(seats) <= set(trial.knobs.who or [trial.card.creator])
        and all(s.card.entries[: len(s.before.entries)] == s.before.entries for s in trial.steps)
    )


def _stragglers_thrown_for(trial: Trial) -> bool:
    timed_out = (s.card for s in trial.steps if s.do == "wait" and s.before.state == "open" != s.card.state)
    return all(set(card.who) <= set(by_seat(card)) for card in timed_out)


def _seen_as_promised(trial: Trial) -> bool:
    rung = trial.knobs.visibility
    for step, seat, view in trial.sights():
        thrown, shown = by_seat(step.card), rung == "open" or step.card.state == "revealed"
        if set(view.get("throws", ())) != (set(thrown) if shown else set()):
            return False
        if ("yours" in view) != (rung == "own" and not shown and seat in thrown):
            return False
    return all(step.do == "reveal" for step in trial.steps if step.entered("revealed"))


CLAUSES = (
    Clause(
        "one_final_throw",
        Text("Each seat that is asked gets one result, for good.", "每个受邀的座位只有一个结果，不能重来。"),
        _one_final_throw,
    ),
    Clause(
        "stragglers_thrown_for",
        Text("At the deadline the room goes for anyone still awaited.", "到时还没动手的人，由房间代劳。"),
        _stragglers_thrown_for,
    ),
    Clause(
        "seen_as_promised",
        Text(
            "A result reaches only those the card names. Only a reveal publishes a hidden one.",
            "结果只给卡片上写明的人看；隐藏的结果只会因“揭晓”而公开。",
        ),
        _seen_as_promised,
    ),
)
