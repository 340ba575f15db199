from collections import Counter

import pytest

from tablehost import plain

DECK = ["amber", "birch", "cedar", "delta", "ember"]


def words_seen(table, seat):
    sent = str(plain(table.view(seat), "en"))
    return {word for word in DECK if word in sent}


@pytest.mark.parametrize(
    ("visibility", "readers"),
    [("own", {"s2"}), ("blind", set()), ("others", {"s3"}), ("open", {"s1", "s2", "s3", "s4", None})],
)
def test_a_hand_is_seen_only_by_its_rung_of_the_ladder(table, visibility, readers):
    table.arm("deal", deck=DECK, who=["s2", "s3"], visibility=visibility)
    table.do("close", "deal#1")
    face = table.result("deal#1").faces["s2"]
    assert {seat for seat in ("s1", "s2", "s3", "s4", None) if face in words_seen(table, seat)} == readers


def test_the_reveal_publishes_hands_but_not_leftovers(table):
    table.arm("deal", deck=DECK, who=["s2", "s3"], per=2)
    assert table.do("reveal", "deal#1", "s2").code == "not_yours"
    assert table.do("reveal", "deal#1").ok
    assert words_seen(table, None) == set(DECK) - set(table.result("deal#1").rest)
    assert len(words_seen(table, None)) == 4


def test_a_dealer_who_sees_is_announced_and_has_no_heir(table):
    table.arm("deal", "s4", deck=DECK, who=["s2", "s3"], dealer_sees=True)
    assert words_seen(table, "s4") == set(table.result("deal#1").faces.values())
    assert table.card("s2", "deal#1")["dealer_sees"]
    table.send("s4", {"do": "leave"})
    assert words_seen(table, "s1") == set()


def test_a_shown_deck_does_not_keep_the_order_it_was_written_in(table):
    table.arm("deal", deck="wolf，seer，villager，villager", show_deck=True)
    assert list(table.card(None, "deal#1")["deck"].items()) == [("seer", 1), ("villager", 2), ("wolf", 1)]


def test_a_small_deck_is_refused_with_the_numbers(table):
    answer = table.arm("deal", deck=DECK, per=2)
    assert (answer.code, answer.field) == ("deck_too_small", "deck")
    assert "takes 8 cards, and the deck has 5" in answer.message.en
    assert table.arm("deal", deck=DECK).handle == "deal#1"


def test_hands_outlast_silence(table):
    table.arm("deal", deck=DECK)
    table.wait(100_000)
    assert table.card("s2", "deal#1")["hand"] == [table.result("deal#1").faces["s2"]]


def test_every_seat_is_as_likely_to_get_every_card(seated):
    dealt = Counter()
    for seed in range(1000):
        table = seated(seed=seed)
        table.arm("deal", deck=DECK)
        dealt.update(table.result("deal#1").faces.items())
    # 200 are expected in each of the 20 cells, with a standard deviation of 12.6.
    assert len(dealt) == 20
    assert all(150 < count < 250 for count in dealt.values())
