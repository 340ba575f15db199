"""What the roll and the spinner both promise, and how each promise is checked."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablehost import Clause, Entry, Shown, Text
from tablehost.testing import Trial
from tablehost_instruments.throws import by_seat


def throws_shown(trial: Trial) -> Iterator[tuple[str, Shown]]:
    """Each throw as anyone was shown it, with the seat that it belongs to."""
    for _, seat, view in trial.sights():
        yield from view.get("throws", {}).items()
        if seat and "yours" in view:
            yield seat, view["yours"]


def at_once_or_handed(trial: Trial) -> bool:
    armed = trial.steps[0].card
    if trial.knobs.who:
        return armed.state == "open" and not armed.entries and set(armed.who) == set(trial.knobs.who)
    return armed.state != "open" and list(by_seat(armed)) == [armed.creator]


def one_final_throw(trial: Trial) -> bool:
    seats = [entry.seat for entry in trial.card.entries]
    return (
        len(seats) == len(set(seats))
        and set(seats) <= set(trial.knobs.who or [trial.card.creator])
        and all(s.card.entries[: len(s.before.entries)] == s.before.entries for s in trial.steps)
    )


def stragglers_thrown_for(trial: Trial) -> bool:
    for step in trial.steps:
        before, after = by_seat(step.before).keys(), by_seat(step.card).keys()
        if step.do == "wait" and step.before.state == "open" != step.card.state:
            if not after - before == set(step.before.who) - before == set(step.card.data.late):
                return False
        elif not after - before <= ({step.seat} if step.do == "touch" else set()):
            return False
    return True


def seen_as_promised(trial: Trial) -> bool:
    """Change the throws that a seat may not know, and its view must stay the same."""
    rung = trial.knobs.visibility
    for step, seat, view in trial.sights():
        card = step.card
        if rung == "open" or card.state == "revealed":
            if list(view.get("throws", ())) != list(by_seat(card)):
                return False
            continue
        holder = seat if rung == "own" and seat in by_seat(card) else None
        blanked = tuple(e if e.seat == holder else Entry(e.seat, (0,) * len(e.value)) for e in card.entries)
        if ("yours" in view) != bool(holder):
            return False
        if not trial.look_alike(card, replace(card, entries=blanked), seat):
            return False
    return all(step.do == "reveal" for step in trial.steps if step.entered("revealed"))


CLAUSES = (
    Clause(
        "at_once_or_handed",
        Text(
            "Handed to nobody, it happens at once. Otherwise each seat that is named gets it to tap.",
            "不交给任何人则立即出结果；否则由指定的每个人各点一次。",
        ),
        at_once_or_handed,
    ),
    Clause(
        "one_final_throw",
        Text(
            "A seat gets one result, which cannot be changed or tried again.",
            "每个座位只有一个结果，不能更改，也不能重来。",
        ),
        one_final_throw,
    ),
    Clause(
        "stragglers_thrown_for",
        Text(
            "At the deadline, and only then, the room goes for anyone still awaited, and says so.",
            "只有到了截止时间，房间才会替还没动手的人代劳，并如实注明。",
        ),
        stragglers_thrown_for,
    ),
    Clause(
        "seen_as_promised",
        Text(
            "A result reaches only those the card names. Only a reveal publishes a hidden one.",
            "结果只给卡片上写明的人看；隐藏的结果只会因“揭晓”而公开。",
        ),
        seen_as_promised,
    ),
)
