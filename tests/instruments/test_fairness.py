"""Chi-square tests on seeded rooms. Each is also run on a crooked source, which it must catch."""

from collections import Counter
from random import Random

import pytest

SIX = list("abcdef")
SEATS = ["s1", "s2", "s3", "s4"]
# What a fair source exceeds once in a thousand runs, by degrees of freedom.
CRITICAL = {5: 20.52, 19: 43.82, 23: 49.73, 35: 66.62}


class Loaded(Random):
    """One draw in six comes out lowest."""

    def getrandbits(self, bits):
        return 0 if self.random() < 1 / 6 else super().getrandbits(bits)


class Sticky(Random):
    """Favours no number, but one draw in three repeats the last."""

    last = 0

    def getrandbits(self, bits):
        if self.random() > 1 / 3:
            self.last = super().getrandbits(bits)
        return self.last % 2**bits


def even(outcomes, cells):
    counts, expected = Counter(outcomes), len(outcomes) / cells
    assert len(counts) <= cells
    seen = [*counts.values(), *[0] * (cells - len(counts))]
    return sum((count - expected) ** 2 / expected for count in seen) < CRITICAL[cells - 1]


def draws(seated, source, rounds, kind, **knobs):
    """Each round's results by seat. Where a card is handed round, two seats tap and two straggle."""
    chance, results = source(1), []
    for _ in range(rounds):
        table = seated()
        table.chance = chance
        handle = table.arm(kind, **knobs).handle
        if kind != "deal" and "who" in knobs:
            for seat in SEATS[:2]:
                assert table.touch(seat, handle, "roll" if kind == "roll" else "spin").ok
            table.wait(601)
        results.append({entry.seat: entry.value for entry in table.room.cards[handle].entries})
    return results


@pytest.mark.parametrize("source", [Random, Loaded])
@pytest.mark.parametrize(
    ("kind", "knobs"), [("roll", {}), ("spinner", {"options": SIX}), ("deal", {"deck": SIX})]
)
def test_every_seat_gets_every_result_as_often(seated, source, kind, knobs):
    rounds = draws(seated, source, 600, kind, who=SEATS, **knobs)
    assert all(even([each[seat] for each in rounds], 6) for seat in SEATS) == (source is Random)


@pytest.mark.parametrize("source", [Random, Loaded])
def test_every_order_of_a_deal_is_as_likely(seated, source):
    rounds = draws(seated, source, 900, "deal", deck=SIX[:4])
    assert even([tuple(each[seat] for seat in SEATS) for each in rounds], 24) == (source is Random)


@pytest.mark.parametrize("source", [Random, Loaded])
def test_every_face_of_a_d20_comes_up_as_often(seated, source):
    faces = [face for each in draws(seated, source, 50, "roll", dice="100d20") for face in each["s1"]]
    assert set(faces) == set(range(1, 21))
    assert even(faces, 20) == (source is Random)


@pytest.mark.parametrize("source", [Random, Sticky])
@pytest.mark.parametrize(("kind", "knobs"), [("roll", {}), ("spinner", {"options": SIX})])
def test_one_result_says_nothing_of_the_next(seated, source, kind, knobs):
    rounds = draws(seated, source, 200, kind, who=SEATS, **knobs)
    pairs = [(each[a], each[b]) for each in rounds for a, b in (SEATS[:2], SEATS[2:])]
    assert even(pairs, 36) == (source is Random)
