"""Counting a vote."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tablehost import Card, Shown, Value
from tablehost_instruments.anonymity import gives_away

Ballot = tuple[str, ...]


class Tally(Value, frozen=True):
    counts: dict[str, int]
    picks: dict[str, tuple[str, ...]]
    """Empty when the vote is anonymous."""
    leaders: tuple[str, ...]
    """The options with the most votes. Empty when no option has any."""
    top: str | None
    """The leader, when there is only one."""
    tied: bool
    abstained: int
    silent: tuple[str, ...]
    """The seats that were asked, are still here and cast no ballot. Empty when the vote is anonymous."""


def withheld(card: Card[Any, None, Ballot]) -> bool:
    return gives_away(card, len(card.entries))


def tally(card: Card[Any, None, Ballot]) -> Tally:
    ballots = [] if withheld(card) else [entry.value for entry in card.entries]
    votes = Counter(option for ballot in ballots for option in ballot)
    most = max(votes.values(), default=None)
    leaders = tuple(option for option in card.knobs.options if votes[option] == most)
    picks = {} if card.knobs.anon else {entry.seat: entry.value for entry in card.entries if entry.seat}
    return Tally(
        counts={option: votes[option] for option in card.knobs.options},
        picks=picks,
        leaders=leaders,
        top=leaders[0] if len(leaders) == 1 else None,
        tied=len(leaders) > 1,
        abstained=sum(not ballot for ballot in ballots),
        silent=() if card.knobs.anon else tuple(seat for seat in card.who if seat not in picks),
    )


def own_views(card: Card[Any, None, Ballot]) -> dict[str | None, Shown]:
    """What each seat that has voted sees of an open vote. It is counted once, however many are looking."""
    return _own_views(_Same(card))


@dataclass(frozen=True)
class _Same:
    """A cache key that compares cards by identity, since comparing them by value costs as much as a count."""

    card: Card[Any, None, Ballot]

    def __hash__(self) -> int:
        return id(self.card)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.card is self.card


@lru_cache(maxsize=32)
def _own_views(same: _Same) -> dict[str | None, Shown]:
    card = same.card
    standings = {} if card.knobs.anon else {"counts": tally(card).counts}
    # Seats that voted alike share one object, which the room then renders once.
    alike = {entry.value: {"picked": entry.value, **standings} for entry in card.entries}
    return {entry.seat: alike[entry.value] for entry in card.entries}
