"""What a deal promises, and how each promise is checked."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from tablehost import Card, Clause, Entry, Text
from tablehost.testing import Trial


def no_copy_twice(trial: Trial) -> bool:
    card, knobs = trial.steps[0].card, trial.knobs
    dealt = [face for entry in card.entries for face in entry.value]
    return (
        Counter([*dealt, *card.data]) == Counter(knobs.deck)
        and all(len(entry.value) == knobs.per for entry in card.entries)
        and sorted(e.seat or "" for e in card.entries) == sorted(set(knobs.who or trial.steps[0].present))
    )


def never_redone(trial: Trial) -> bool:
    first = trial.steps[0].card
    return all((step.card.entries, step.card.data) == (first.entries, first.data) for step in trial.steps)


def hands_reach_their_readers(trial: Trial) -> bool:
    for step, seat, view in trial.sights():
        seen = dict(view.get("hands", {})) | ({seat: view["hand"]} if "hand" in view else {})
        if seen != _readable(step.card, seat):
            return False
    return True


def nothing_else_tells(trial: Trial) -> bool:
    """Change all that a seat may not know, and its view must stay the same."""
    for step, seat, _ in trial.sights():
        card, known = step.card, _readable(step.card, seat)
        entries = tuple(e if e.seat in known else Entry(e.seat, ("?",) * len(e.value)) for e in card.entries)
        deck = card.knobs.deck[::-1] if card.knobs.show_deck else ["?"]
        rest = card.data[::-1] if card.knobs.show_deck and card.finished else ()
        other = replace(card, entries=entries, data=rest, knobs=card.knobs.model_copy(update={"deck": deck}))
        if not trial.look_alike(card, other, seat):
            return False
    return True


def revealed_on_purpose(trial: Trial) -> bool:
    face_up = trial.knobs.visibility == "open"
    return trial.steps[0].card.finished == face_up and all(
        step.do == "reveal" for step in trial.steps[1:] if step.entered("revealed")
    )


def _readable(card: Card[Any, Any, Any], seat: str | None) -> dict[str | None, Any]:
    hands = {entry.seat: entry.value for entry in card.entries}
    if card.state == "revealed" or (card.knobs.dealer_sees and seat == card.creator):
        return hands
    return {
        holder: hand
        for holder, hand in hands.items()
        if card.knobs.visibility == ("own" if holder == seat else "others") and seat in hands
    }


CONTRACT = (
    Clause(
        "no_copy_twice",
        Text(
            "Every chosen seat gets a full hand, and each card of the deck is in one hand or left over.",
            "每个被选中的座位都拿到足额的牌；牌堆里的每一张，要么在某一个人手里，要么留在牌堆。",
        ),
        no_copy_twice,
    ),
    Clause(
        "never_redone",
        Text("Once dealt, the hands never change.", "牌一旦发出，就不会再变。"),
        never_redone,
    ),
    Clause(
        "hands_reach_their_readers",
        Text(
            "Until the reveal, a hand is shown to exactly those whom the card names. After it, to everyone.",
            "揭晓前，手牌只给卡片上写明的人看；揭晓后，所有人都能看到。",
        ),
        hands_reach_their_readers,
    ),
    Clause(
        "nothing_else_tells",
        Text(
            "Nothing else on the card hints at a hidden hand, the leftovers or the order of the deck.",
            "卡片上的其他内容不会透露暗牌、余牌或牌堆的顺序。",
        ),
        nothing_else_tells,
    ),
    Clause(
        "revealed_on_purpose",
        Text(
            "Unless dealt face up, hands are published only by a reveal: never by closing, time or leaving.",
            "除非发的是明牌，手牌只会因“揭晓”而公开；结束、超时或有人离开都不会。",
        ),
        revealed_on_purpose,
    ),
)
