"""What a deposit holds, and how much of it may be read."""

from collections import Counter
from hashlib import sha256
from random import Random
from typing import Any

from tablehost import Card, Value
from tablehost_instruments.anonymity import gives_away
from tablehost_instruments.deposit.knobs import DepositKnobs, Moment

SALT_BYTES = 16


class Slip(Value, frozen=True):
    text: str
    salt: str
    hash: str


class Terms(Value, frozen=True):
    reveal: Moment
    """The knob's moment, except that an envelope never opens just because it is filled."""
    envelope: bool = False
    opened: tuple[str, ...] = ()
    """The authors who have opened their own."""


class Contents(Value, frozen=True):
    texts: tuple[str, ...]
    """Every entry, as it came in; shuffled when anonymous."""
    text: str | None
    """The first of them, which is all that an envelope holds."""
    count: int
    answers: dict[str, str]
    """Each author's first entry. This and the fields below are empty when anonymous."""
    entries: dict[str, tuple[str, ...]]
    """All of each author's entries."""
    authors: tuple[str, ...]
    silent: tuple[str, ...]
    """The seats that were asked, stayed until it closed and deposited nothing."""


DepositCard = Card[DepositKnobs, Terms, Slip | None]
"""An entry of None says that its seat has no more to add."""


def slip_of(text: str, chance: Random) -> Slip:
    salt = chance.randbytes(SALT_BYTES).hex()
    return Slip(text, salt, hash_of(salt, text))


def hash_of(salt: str, text: str) -> str:
    return sha256((salt + text).encode()).hexdigest()


def slips(card: DepositCard) -> list[tuple[str | None, Slip]]:
    return [(entry.seat, entry.value) for entry in card.entries if entry.value]


def unfinished(card: DepositCard) -> list[str]:
    made = Counter(entry.seat for entry in card.entries)
    done = {entry.seat for entry in card.entries if entry.value is None}
    return [seat for seat in card.who if made[seat] < card.knobs.entries and seat not in done]


def traceable(card: DepositCard) -> bool:
    return gives_away(card, len(slips(card)), card.knobs.entries)


def listing(card: DepositCard) -> list[dict[str, Any]]:
    """The entries as anyone may see them."""
    revealed = card.state == "revealed"
    if card.knobs.anon and (not revealed or traceable(card)):
        return []
    opened = set(card.data.opened)
    return [
        ({"seat": seat} if seat else {})
        | ({"text": slip.text, "salt": slip.salt} if revealed or seat in opened else {})
        | {"hash": slip.hash}
        for seat, slip in slips(card)
    ]


def contents(card: DepositCard) -> Contents:
    anon = card.knobs.anon
    held = [] if anon and (card.state == "open" or traceable(card)) else slips(card)
    entries: dict[str, tuple[str, ...]] = {}
    for seat, slip in held:
        if seat:
            entries[seat] = (*entries.get(seat, ()), slip.text)
    texts = tuple(slip.text for _, slip in held)
    return Contents(
        texts=texts,
        text=texts[0] if texts else None,
        count=len(texts),
        answers={seat: own[0] for seat, own in entries.items()},
        entries=entries,
        authors=tuple(entries),
        silent=() if anon else tuple(seat for seat in card.who if seat not in entries),
    )
