"""What a vote promises, and how each promise is checked."""

from collections import Counter

from msgspec.structs import replace

from tablehost import Clause, Entry, Text, events
from tablehost.testing import Trial


def no_standings_first(trial: Trial) -> bool:
    """Blank everyone else's ballots, and the view of a seat that may not know them must stay the same."""
    for step, seat, _ in trial.sights():
        card = step.card
        if card.state == "open" and (card.knobs.anon or not (seat and card.values_of(seat))):
            blanked = tuple(e if e.seat == seat else Entry(e.seat, ()) for e in card.entries)
            if not trial.look_alike(card, replace(card, entries=blanked), seat):
                return False
    return True


def one_final_ballot(trial: Trial) -> bool:
    voters = [step.seat for step in trial.accepted("touch")]
    return (
        len(voters) == len(set(voters)) == len(trial.card.entries)
        and set(voters) <= set(trial.steps[0].card.who)
        and all(
            Counter(e.value for e in step.before.entries) <= Counter(e.value for e in step.card.entries)
            for step in trial.steps
        )
    )


def ballots_are_legal(trial: Trial) -> bool:
    knobs = trial.knobs
    return all(
        (0 if knobs.abstain else 1) <= len(ballot) == len(set(ballot)) <= knobs.multi
        and set(ballot) <= set(knobs.options)
        and not (knobs.not_self and seat in ballot)
        for seat, ballot in _ballots(trial).items()
    )


def closing_publishes(trial: Trial) -> bool:
    ballots = _ballots(trial)
    counts = {option: sum(option in ballot for ballot in ballots.values()) for option in trial.knobs.options}
    lone = trial.knobs.anon and len(ballots) == 1 and len(trial.card.who) < 2
    picks = None if trial.knobs.anon else ballots
    return trial.card.state == "closed" and all(
        (view.get("counts"), view.get("picks")) == (None if lone else counts, picks)
        if step.card.finished
        else "picks" not in view
        for step, _, view in trial.sights()
    )


def anonymous_throughout(trial: Trial) -> bool:
    return not trial.knobs.anon or not (
        any(entry.seat for entry in trial.card.entries)
        or any(isinstance(event, events.Entered) for event in trial.ledger)
        or any(view.keys() & {"picks", "silent", "awaiting"} for _, _, view in trial.sights())
    )


def _ballots(trial: Trial) -> dict[str | None, tuple[str, ...]]:
    """What each accepted pick added to the card, which works even when the card then forgets who cast it."""
    return {
        step.seat: ballot
        for step in trial.accepted("touch")
        for ballot in Counter(e.value for e in step.card.entries)
        - Counter(e.value for e in step.before.entries)
    }


CONTRACT = (
    Clause(
        "no_standings_first",
        Text(
            "You learn nothing of others' picks before you make yours; if anonymous, not until it closes.",
            "自己投票之前，看不到别人的任何选择；匿名投票则要等到结束。",
        ),
        no_standings_first,
    ),
    Clause(
        "one_final_ballot",
        Text(
            "Each seat that is asked has one ballot, which cannot be changed or taken back.",
            "每个受邀的座位只有一张选票，投出后不能更改或撤回。",
        ),
        one_final_ballot,
    ),
    Clause(
        "ballots_are_legal",
        Text(
            "A ballot counts only if it keeps to the card's options and its rules on picking.",
            "只有符合卡片上的选项和规则的选票才会被计入。",
        ),
        ballots_are_legal,
    ),
    Clause(
        "closing_publishes",
        Text(
            "However it closes, everyone sees the true count and, unless anonymous, who picked what. "
            "A lone anonymous ballot is withheld if fewer than two of those asked have stayed.",
            "无论怎样结束，所有人都会看到真实的票数；若非匿名，还会看到谁投了什么。"
            "匿名投票若只有一张选票，且受邀者留下的不足两人，则不公布。",
        ),
        closing_publishes,
    ),
    Clause(
        "anonymous_throughout",
        Text(
            "An anonymous vote never shows who has voted, and its record keeps no name with a ballot.",
            "匿名投票从不显示谁已投票，记录里的选票也不带名字。",
        ),
        anonymous_throughout,
    ),
)
