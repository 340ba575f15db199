from collections import Counter

import pytest

SIX = list("abcdef")


@pytest.mark.parametrize(
    ("kind", "knobs"), [("roll", {}), ("spinner", {"options": SIX}), ("deal", {"deck": SIX})]
)
def test_every_seat_gets_every_result_as_often(seated, kind, knobs):
    counts = Counter()
    for seed in range(900):
        table = seated(seed=seed)
        handle = table.arm(kind, who=["s1", "s2", "s3", "s4"], **knobs).handle
        table.wait(601)
        counts.update((entry.seat, entry.value) for entry in table.room.cards[handle].entries)
    # Chi-square with 20 degrees of freedom passes 45.3 once in a thousand.
    assert len(counts) == 24
    assert sum((count - 150) ** 2 / 150 for count in counts.values()) < 45.3
