import json
from random import Random

import pytest

from tablehost import Rehearsal, improvise, plain
from tablehost_cartridges.practice import PracticePlayer, practice_move
from tests.support.cartridges import REGISTRY, send


def lobby(people, host="house", **dials):
    table = Rehearsal(REGISTRY, [f"Guest {n}" for n in range(people)])
    send(table, "s1", "load", cartridge="undercover", host=host, dials=dials)
    return table


def started(people, **dials):
    table = lobby(people, **dials)
    for seat in table.room.seats:
        send(table, seat, "sit", playing=True)
    send(table, "s1", "start")
    return table


def game(table, seat=None):
    return plain(table.view(seat), "en")["game"]


def lines(table):
    return [line.text.en for line in table.view(None).stream if line.text]


def words(table):
    return next(c for c in table.room.cards.values() if c.kind == "deal").entries


def describe(table):
    for seat in game(table)["awaiting"]:
        send(table, seat, "spoken")


def vote(table, picks):
    """One character a seat: whom it picks, `-` to abstain, `.` to stay silent."""
    handle = next(h for h, c in table.room.cards.items() if c.kind == "vote" and c.state == "open")
    for n, pick in enumerate(picks, 1):
        if pick != ".":
            send(table, f"s{n}", "touch", target=handle, action="pick", options=[f"s{pick}"] * (pick != "-"))
    if "." in picks:
        table.wait(90)


def play_out(table):
    while not table.room.game.over:
        for seat in table.room.present:
            if move := practice_move(table.requests(seat.id), table.chance):
                assert table.send(seat.id, move).ok


def test_a_small_room_is_all_in_and_a_large_one_joins():
    small, large = lobby(4), lobby(5)
    send(small, "s2", "sit", playing=False)
    send(large, "s2", "sit", playing=True)
    assert game(small)["players"] == ["s1", "s3", "s4"]
    assert game(large)["players"] == ["s2"]
    small.wait(30)
    assert game(small)["phase"] == "describe"
    assert small.send("s2", {"do": "spoken"}).code == "not_asked"


def test_too_few_are_offered_practice_players_and_otherwise_fold():
    table = lobby(1)
    assert table.send("s1", {"do": "start"}).code == "too_few"
    table.wait(30)
    assert "practice players" in lines(table)[-1]
    table.wait(180)
    assert (game(table)["phase"], game(table)["over"]) == ("aborted", True)


def test_a_practice_player_answers_only_what_it_owes():
    table = lobby(1)
    send(table, "s1", "practice")

    class Chair:
        def view(self):
            return table.view("s2")

        def send(self, move):
            return table.send("s2", move)

    mind, before = PracticePlayer(pause=lambda seconds: None), table.room
    mind.think(Chair())
    assert table.room is before
    send(table, "s1", "start")
    mind.think(Chair())
    assert game(table)["awaiting"] == ["s1", "s3"]


def test_a_bad_dial_value_falls_to_the_default_and_an_unknown_dial_is_refused():
    table = lobby(3, tie_rule="revote")
    send(table, "s2", "dial", name="tie_rule", value="duel")
    assert game(table)["dials"][0]["value"] == "no_elimination"
    assert "cannot be set" in lines(table)[-1]
    assert table.send("s1", {"do": "dial", "name": "spies", "value": 3}).code == "unknown_dial"


def test_a_seat_sees_only_its_own_word_and_no_side_until_the_end():
    table = started(5)
    hands = {entry.seat: entry.value[0] for entry in words(table)}
    watcher = table.join("Late")
    for seat in [*hands, watcher]:
        seen = json.dumps(plain(table.view(seat), "en"))
        assert {word for word in hands.values() if f'"{word}"' in seen} == {hands.get(seat)} - {None}
        assert '"spy"' not in seen
        assert '"civilian"' not in seen
    play_out(table)
    assert {each["seat"]: each["facts"][1] for each in game(table, watcher)["reveal"]} == hands


def test_a_public_line_counts_as_speaking_and_a_whisper_does_not():
    table = started(3)
    send(table, "s1", "say", text="It is warm")
    send(table, "s2", "say", text="Psst", to=["s1"])
    assert game(table)["awaiting"] == ["s2", "s3"]


@pytest.mark.parametrize(
    ("tie_rule", "ballots", "out"),
    [
        ("no_elimination", ["23451"], []),
        ("revote", ["23451", "23451"], []),
        ("revote", ["21124", "2112-"], []),
        ("revote", ["21124", "21111"], ["s1"]),
        ("revote", ["-----"], []),
        ("revote", ["2....."], ["s2"]),
        ("revote", ["33--4"], ["s3"]),
    ],
)
def test_every_ballot_has_its_declared_outcome(tie_rule, ballots, out):
    table = started(len(ballots[0]), tie_rule=tie_rule)
    describe(table)
    for picks in ballots:
        vote(table, picks)
    shown = game(table)
    assert [seat for seat in shown["players"] if seat not in shown["living"]] == out
    assert (shown["phase"], shown["round"]) == ("describe", 2) or (out and shown["winner"] == "civilians")


@pytest.mark.parametrize(
    ("dial", "side", "word"), [("never", 0, 0), ("role_only", 1, 0), ("full_card", 1, 1)]
)
def test_an_elimination_shows_what_the_dial_says(dial, side, word):
    table = started(8, reveal_on_death=dial)
    describe(table)
    vote(table, "21111111")
    notice = next(line for line in lines(table) if line.startswith("Guest 0 is out"))
    assert ("spy" in notice or "civilian" in notice, words(table)[0].value[0] in notice) == (side, word)


def by_table(table):
    for seat in ("s2", "s3", "s4"):
        assert not game(table)["over"]
        send(table, seat, "abort")


@pytest.mark.parametrize("door", [lambda t: send(t, "s1", "abort"), by_table, lambda t: t.wait(600)])
def test_each_abort_door_reveals_the_deal_and_has_no_winner(door):
    table = started(4)
    door(table)
    shown = game(table)
    assert (shown["phase"], shown["over"], shown["winner"], len(shown["reveal"])) == (
        "aborted",
        True,
        None,
        4,
    )
    assert [(card.kind, card.state) for card in table.room.cards.values()] == [("deal", "revealed")]


def test_an_abort_without_a_majority_lapses():
    table = started(4)
    send(table, "s2", "abort")
    send(table, "s3", "abort")
    table.wait(30)
    assert game(table)["phase"] == "describe"
    assert "abort_vote" not in game(table)


def test_the_spy_leaving_mid_ballot_ends_the_game():
    table = started(5)
    faces = [entry.value for entry in words(table)]
    describe(table)
    send(table, next(e.seat for e in words(table) if faces.count(e.value) == 1), "leave")
    assert game(table)["winner"] == "civilians"


def test_a_host_voices_a_moment_or_the_stock_line_serves():
    table = lobby(4, host="s4")
    send(table, "s1", "start")
    opening = next(request for request in table.requests("s4") if request.directive)
    assert opening.facts["Players"] == ["Guest 0", "Guest 1", "Guest 2"]
    assert table.send("s1", opening.move | {"text": "Mine"}).code == "not_host"
    assert table.send("s4", opening.move | {"text": "Welcome"}).ok
    assert lines(table)[-1] == "Welcome"
    describe(table)
    table.restart()
    table.wait(30)
    assert lines(table)[-1].startswith("Time to vote")
    assert table.replayed() == table.room


def test_a_slow_host_never_calls_the_vote_after_the_verdict():
    table = lobby(4, host="s4")
    send(table, "s1", "start")
    describe(table)
    vote(table, "211")
    table.wait(600)
    said = lines(table)
    call = next(n for n, line in enumerate(said) if line.startswith("Time to vote"))
    assert call < said.index(game(table)["verdict"])


def test_rematches_seat_late_arrivals_and_repeat_no_words():
    table = started(3, tie_rule="revote")
    late = table.join("Late")
    pairs = set()
    for _ in range(60):
        pairs.add(frozenset(entry.value for entry in words(table)))
        send(table, "s1", "abort")
        send(table, "s2", "rematch")
        send(table, "s1", "start")
    assert len(pairs) == 60
    assert late in game(table)["players"]
    assert game(table)["dials"][0]["value"] == "revote"


def test_every_offer_is_accepted():
    chance = Random(1)
    table = lobby(5, host="s2")
    for _ in range(400):
        seat = chance.choice(table.room.present).id
        offers = [r for r in table.requests(seat) if r.move["do"] != "abort" or chance.random() < 0.1]
        if offers:
            assert table.send(seat, improvise(chance.choice(offers), chance)).ok
    assert not table.room.game.halted


def test_a_table_that_chats_and_never_votes_draws_after_four_rounds():
    table = started(4)
    for _ in range(4):
        assert not game(table)["over"]
        for seat in game(table)["awaiting"]:
            send(table, seat, "say", text="Hm")
        vote(table, "....")
    shown = game(table)
    assert (shown["winner"], shown["winners"], len(shown["reveal"])) == ("stalemate", [], 4)


def test_an_elimination_starts_the_count_to_a_draw_again():
    table = started(8)
    for picks in ["-" * 8] * 3 + ["21111111"] + ["." + "-" * 7] * 3:
        describe(table)
        vote(table, picks)
    assert not game(table)["over"]


def refereed(host, **dials):
    """Five players have described their words, two of them in typing. Returns the table and those two."""
    table = lobby(6, host=host, **dials)
    for n in range(1, 6):
        send(table, f"s{n}", "sit", playing=True)
    send(table, "s1", "start")
    faces = [entry.value for entry in words(table)]
    typists = [e.seat for e in words(table) if faces.count(e.value) > 1][-2:]
    for seat in typists:
        send(table, seat, "say", text="Rather nice")
    describe(table)
    return table, typists


def rulings(table, seat):
    return [r for r in table.requests(seat) if any(field.kind == "choice" for field in r.fields)]


def test_by_default_no_description_is_ruled_on():
    table, _ = refereed("s6")
    assert (game(table)["phase"], rulings(table, "s6")) == ("vote", [])


@pytest.mark.parametrize(("host", "judge"), [("s6", "s6"), ("house", "s1")])
def test_a_too_specific_description_is_ruled_out_by_a_judge_who_sees_no_word(host, judge):
    table, (first, second) = refereed(host, strict=True)
    (ruling,) = rulings(table, judge)
    assert not any(entry.value[0] in json.dumps(plain(ruling, "en")) for entry in words(table))
    send(table, judge, **ruling.move, **{first: "too_specific", second: "fair"})
    assert first in game(table)["living"]
    table.wait(5)
    shown = game(table)
    assert (shown["phase"], set(shown["players"]) - set(shown["awaiting"])) == ("vote", {first})


def test_a_ruling_that_nobody_gives_puts_nobody_out():
    table, _ = refereed("s6", strict=True)
    table.wait(100)
    assert (game(table)["phase"], len(game(table)["living"])) == ("vote", 5)


def test_a_spy_who_types_their_word_under_the_strict_dial_loses():
    table = started(4, strict=True)
    faces = [entry.value for entry in words(table)]
    spy = next(e for e in words(table) if faces.count(e.value) == 1)
    send(table, spy.seat, "say", text=f"I love {spy.value[0].upper()}!")
    describe(table)
    table.wait(5)
    assert game(table)["winner"] == "civilians"
