"""The room's own rules, whatever instrument is on the table."""

from random import Random

import pytest

from tablehost import Refusal, Rehearsal, improvise, limits, plain


@pytest.fixture
def room(registry):
    return Rehearsal(registry, ["Ann", "Bo", "Cy"])


def vote(title=None, audience=None, **knobs):
    return {
        "do": "arm",
        "kind": "vote",
        "title": title,
        "audience": audience,
        "knobs": {"options": ["A", "B"], **knobs},
    }


def pick(target, option="A"):
    return {"do": "touch", "target": target, "action": "pick", "options": [option]}


def states(room, seat="s1"):
    return {card["handle"]: card["state"] for card in room.view(seat).cards}


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ([], "bad_move"),
        ({"do": 3}, "bad_move"),
        ({"do": "dance"}, "unknown_move"),
        ({"do": "say"}, "bad_value"),
        ({"do": "say", "text": "  "}, "bad_value"),
        ({"do": "say", "text": "x" * 8001}, "bad_value"),
        ({"do": "say", "text": "hi", "colour": "red"}, "bad_value"),
        ({"do": "say", "text": "hi", "to": ["s2", "s9"]}, "unknown_seat"),
        ({"do": "say", "text": "hi", "to": []}, "unknown_seat"),
        ({"do": "say", "text": "hi", "channel": "wolves"}, "unknown_channel"),
        ({"do": "arm", "kind": "trombone"}, "unknown_kind"),
        (vote(who=["s9"]), "unknown_seat"),
        (vote(seconds="soon"), "bad_value"),
        (pick("vote#1"), "unknown_handle"),
        ({"do": "close", "target": "vote"}, "unknown_handle"),
        ({"do": "load", "cartridge": "chess"}, "unknown_cartridge"),
    ],
)
def test_a_bad_move_is_refused_in_both_languages_and_changes_nothing(room, move, code):
    before = room.room
    answer = room.send("s1", move)
    assert (answer.ok, answer.code) == (False, code)
    assert answer.message.en != answer.message.zh
    assert room.room is before


@pytest.mark.parametrize("name", ["ann", " ANN ", "Ａｎｎ", "Аnn", "A\u200bnn", "Ann\u3164"])
def test_a_name_that_looks_like_anothers_is_refused(room, name):
    with pytest.raises(Refusal, match="name_taken"):
        room.join(name)


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "\u3164"])
def test_an_invisible_name_is_refused(room, name):
    with pytest.raises(Refusal, match="name_needed"):
        room.join(name)


def test_handles_are_counted_by_kind_and_never_reused(room):
    assert room.send("s1", vote()).handle == "vote#1"
    assert not room.send("s1", vote()).ok
    assert room.send("s1", {"do": "away", "target": "vote#1"}).ok
    assert room.send("s1", vote()).handle == "vote#2"
    assert room.send("s1", pick("vote#1")).code == "unknown_handle"


def test_a_second_open_card_of_a_kind_needs_a_different_title(room):
    room.send("s1", vote("head start"))
    assert room.send("s2", vote()).code == "title_needed"
    assert room.send("s2", vote(" HEAD   START ")).code == "title_taken"
    assert room.send("s2", vote("headstart")).ok


def test_open_cards_are_capped_and_only_the_latest_finished_ones_stay(room):
    for n in range(8):
        assert room.send("s1", vote(f"q{n}")).ok
    assert room.send("s1", vote("ninth")).code == "table_full"
    room.wait(limits.SILENCE.most)
    room.send("s1", vote("ninth"))
    room.wait(limits.SILENCE.most)
    assert states(room) == {f"vote#{n}": "closed" for n in range(2, 10)}
    assert [line.card["handle"] for line in room.view("s2").stream if line.card][0] == "vote#1"  # noqa: RUF015


def test_the_founder_may_close_but_not_reveal_until_the_creator_leaves(room):
    room.send("s2", {"do": "arm", "kind": "deal", "knobs": {"deck": ["x", "y", "z"]}})
    assert room.send("s3", {"do": "close", "target": "deal#1"}).code == "not_yours"
    assert room.send("s1", {"do": "reveal", "target": "deal#1"}).code == "not_yours"
    assert room.send("s1", {"do": "close", "target": "deal#1"}).ok
    room.send("s2", {"do": "leave"})
    room.send("s1", {"do": "leave"})
    assert room.view("s3").founder == "s3"
    assert states(room, "s3") == {"deal#1": "sealed"}
    assert room.send("s3", {"do": "reveal", "target": "deal#1"}).ok


def test_a_card_closes_when_the_last_awaited_seat_leaves(room):
    room.send("s1", vote())
    room.send("s1", pick("vote#1"))
    room.send("s2", pick("vote#1"))
    room.send("s3", {"do": "leave"})
    assert states(room) == {"vote#1": "closed"}
    assert room.send("s3", {"do": "say", "text": "hello?"}).code == "no_seat"


def test_each_answer_starts_the_silence_again(room):
    room.send("s1", vote())
    room.wait(limits.SILENCE.most - 1)
    room.send("s1", pick("vote#1"))
    room.wait(limits.SILENCE.most - 1)
    assert states(room) == {"vote#1": "open"}
    room.wait(1)
    assert states(room) == {"vote#1": "closed"}


@pytest.mark.parametrize("seed", range(5))
def test_what_a_seat_may_not_know_leaves_no_trace_in_its_view(registry, seed):
    quiet, busy = (Rehearsal(registry, ["Ann", "Bo", "Cy"]) for _ in range(2))
    chance = Random(seed)
    for step in range(120):
        if chance.random() < 0.6:
            private = [{"do": "say", "text": "psst", "to": ["s3"]}, vote(f"t{step}", ["s3"])]
            owed = [improvise(r, chance) for r in busy.requests("s2") if "/" in r.move["target"]]
            busy.send("s2", chance.choice(private + owed))
            continue
        move = chance.choice([{"do": "say", "text": "hi"}, vote(f"t{step}"), pick(f"s2+s3/vote#{step % 3}")])
        assert quiet.send("s1", move) == busy.send("s1", move)
        assert plain(quiet.view("s1"), "en") == plain(busy.view("s1"), "en")
    assert any(card["handle"].startswith("s2+s3/vote#") for card in busy.view("s3").cards)
    assert busy.replayed() == busy.room


def test_one_seat_cannot_bury_another_in_private_cards(registry):
    room = Rehearsal(registry, [f"P{n}" for n in range(14)])
    answers = [room.send("s1", vote(str(n), ["s2", f"s{3 + n % 12}"])) for n in range(80)]
    assert [answer.code for answer in answers] == [None] * 64 + ["too_many_private"] * 16


def test_a_private_card_has_its_own_handles_titles_and_cap(room):
    for n in range(limits.OPEN_CARDS.most):
        assert room.send("s1", vote(f"q{n}")).ok
    assert room.send("s2", vote("q0", ["s3"])).handle == "s2+s3/vote#1"
    assert room.send("s1", {"do": "close", "target": "s2+s3/vote#1"}).code == "unknown_handle"


def test_a_departed_creators_rights_pass_to_the_founder_alone(room):
    room.send("s3", {"do": "arm", "kind": "deal", "knobs": {"deck": ["x", "y", "z"]}})
    room.send("s3", {"do": "leave"})
    refused = room.send("s2", {"do": "reveal", "target": "deal#1"})
    assert refused.code == "not_yours"
    assert "Ann" in refused.message.en
    assert "Ann" in refused.message.zh
    assert room.send("s1", {"do": "reveal", "target": "deal#1"}).ok
