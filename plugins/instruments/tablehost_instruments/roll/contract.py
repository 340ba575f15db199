"""What a roll promises, and how each promise is checked."""

from collections import Counter

from tablehost import Clause, Text, limits
from tablehost.testing import Trial
from tablehost_instruments.roll.dice import read_dice
from tablehost_instruments.throw_contract import CLAUSES, throws_shown
from tablehost_instruments.throws import Throw, by_seat


def true_dice(trial: Trial) -> bool:
    dice, first = read_dice(trial.knobs.dice), by_seat(trial.card)
    made = [throw for each in (first, *trial.card.data.tie_breaks) for throw in each.values()]
    return all(
        len(throw) == dice.count and 1 <= min(throw) <= max(throw) <= dice.sides for throw in made
    ) and all(
        (shown["faces"], shown["total"]) == (first[thrower], sum(first[thrower]) + dice.bonus)
        for thrower, shown in throws_shown(trial)
    )


def ties_broken_openly(trial: Trial) -> bool:
    card, rounds = trial.card, trial.card.data.tie_breaks
    if not (card.finished and card.knobs.reroll_ties):
        return not rounds
    sums = {seat: [sum(throw)] for seat, throw in by_seat(card).items()}
    none: dict[str, Throw] = {}
    for each in (*rounds, none):
        sharing = Counter(map(tuple, sums.values()))
        tied = {seat for seat in sums if sharing[tuple(sums[seat])] > 1}
        if set(each) != tied and (each or len(rounds) != limits.TIE_BREAKS.most):
            return False
        for seat, throw in each.items():
            sums[seat].append(sum(throw))
    return all(
        len(view.get("tie_breaks", ())) == len(rounds)
        and [sums[seat] for seat in view["order"]] == sorted(sums.values(), reverse=True)
        for step, _, view in trial.sights()
        if step.card.finished
    )


CONTRACT = (
    Clause(
        "true_dice",
        Text(
            "The room throws exactly the dice named, and shows their true faces and total.",
            "房间只掷卡片上写明的骰子，并如实显示每颗的点数和总点数。",
        ),
        true_dice,
    ),
    *CLAUSES,
    Clause(
        "ties_broken_openly",
        Text(
            "If asked, the room openly throws again for those who tie, until they part or reach the limit.",
            "若设了加赛，房间会公开替同点的人再掷，直到分出先后或达到轮数上限。",
        ),
        ties_broken_openly,
    ),
)
