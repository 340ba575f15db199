"""Who threw highest, and the further throws that part those who tie."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from tablehost import Value, limits
from tablehost_instruments.roll.dice import read_dice
from tablehost_instruments.throws import RoomsThrows, ThrownCard, by_seat

Scores = dict[str, tuple[int, ...]]


class Rolled(Value, frozen=True):
    faces: dict[str, tuple[int, ...]]
    totals: dict[str, int]
    total: int
    """All the totals together, which for a single throw is its total."""
    order: tuple[str, ...]
    """Highest first, after any tie-breaks. Seats that still tie are in the order that they threw."""
    highest: tuple[str, ...]
    lowest: tuple[str, ...]
    tied: tuple[str, ...]
    """The seats that share a place with another."""
    top: str | None
    """The seat that threw highest, if there is only one."""


def rank(card: ThrownCard) -> Rolled:
    dice, faces, scores = read_dice(card.knobs.dice), by_seat(card), _scores(card)
    totals = {seat: dice.total(throw) for seat, throw in faces.items()}
    order = tuple(sorted(scores, key=scores.__getitem__, reverse=True))
    highest = lowest = order
    if len(order) > 1:
        highest = tuple(seat for seat in order if scores[seat] == scores[order[0]])
        lowest = tuple(seat for seat in order if scores[seat] == scores[order[-1]])
    top = highest[0] if len(highest) == 1 and highest[0] else None
    return Rolled(faces, totals, sum(totals.values()), order, highest, lowest, _tied(scores), top)


def break_ties(card: ThrownCard, chance: Random) -> RoomsThrows:
    dice, data = read_dice(card.knobs.dice), card.data
    for _ in range(limits.TIE_BREAKS.most if card.knobs.reroll_ties else 0):
        if not (tied := _tied(_scores(replace(card, data=data)))):
            break
        data = replace(data, tie_breaks=(*data.tie_breaks, {seat: dice.throw(chance) for seat in tied}))
    return data


def _scores(card: ThrownCard) -> Scores:
    """A seat's sums in turn, so that a tie-break orders only those who were level before it."""
    scores: Scores = {seat: (sum(throw),) for seat, throw in by_seat(card).items()}
    for each in card.data.tie_breaks:
        for seat, throw in each.items():
            scores[seat] += (sum(throw),)
    return scores


def _tied(scores: Scores) -> tuple[str, ...]:
    if len(scores) < 2:
        return ()
    sharing = Counter(scores.values())
    return tuple(seat for seat, score in scores.items() if sharing[score] > 1)
