import hashlib
import json
from random import Random

import pytest

from tablehost import LANGS, Text, Turn, limits, moves, plain
from tablehost.testing import check_trial, run_trial
from tablehost.web.render import Renderer

CARD = "deposit#1"


def put(table, seat, text, handle=CARD):
    return table.touch(seat, handle, "deposit", text=text)


def state(table, handle=CARD):
    return table.room.cards[handle].state


def seen(table, seat):
    return json.dumps(plain(table.view(seat), "en"))


def test_it_opens_when_all_are_in_and_gives_a_game_the_entries(table):
    table.arm("deposit", who=["s2", "s3", "s4"], entries=2)
    for seat, text in (("s3", "ant"), ("s2", "bee"), ("s3", "cat")):
        assert put(table, seat, text).ok
    assert put(table, "s3", "dog").code == "already_in"
    assert put(table, "s1", "dog").code == "not_asked"
    table.touch("s2", CARD, "done")
    assert put(table, "s2", "dog").code == "already_in"
    assert table.do("reveal", CARD).code == "not_yet"
    table.touch("s4", CARD, "done")
    result = table.result(CARD)
    assert state(table) == "revealed"
    assert result.texts == ("ant", "bee", "cat")
    assert result.entries == {"s3": ("ant", "cat"), "s2": ("bee",)}
    assert (result.answers, result.silent) == ({"s3": "ant", "s2": "bee"}, ("s4",))


@pytest.mark.parametrize("reveal", ["all_in", "creator", "each_own"])
def test_silence_closes_it_sealed(table, reveal):
    table.arm("deposit", reveal=reveal)
    put(table, "s2", "zebra")
    table.wait(limits.SILENCE.most)
    assert state(table) == "sealed"
    assert "zebra" not in seen(table, "s1")
    assert "zebra" in seen(table, "s2")


def test_a_departed_creators_card_ends_sealed_and_passes_to_the_founder(table):
    table.arm("deposit", seat="s2", reveal="creator")
    for seat in ("s1", "s3", "s4"):
        put(table, seat, f"zebra {seat}")
    assert table.do("reveal", CARD).code == "not_yours"
    table.send("s2", {"do": "leave"})
    assert state(table) == "sealed"
    assert "zebra" not in seen(table, None)
    assert table.do("reveal", CARD).ok
    assert "zebra s3" in seen(table, None)


def test_a_timer_is_not_hurried_by_anyone(table):
    table.arm("deposit", who=["s2"], reveal="timer", seconds=60)
    put(table, "s2", "zebra")
    table.wait(59)
    assert (state(table), table.do("reveal", CARD).code) == ("sealed", "not_yet")
    table.wait(1)
    assert state(table) == "revealed"


def test_each_author_opens_their_own(table):
    table.arm("deposit", who=["s2", "s3"], reveal="each_own")
    put(table, "s2", "zebra")
    put(table, "s3", "yak")
    assert table.do("reveal", CARD).code == "not_yet"
    assert table.touch("s1", CARD, "open").code == "not_asked"
    table.touch("s2", CARD, "open")
    assert [entry.get("text") for entry in table.card("s1", CARD)["entries"]] == ["zebra", None]
    table.touch("s3", CARD, "open")
    assert state(table) == "revealed"


def test_envelopes_need_no_title_or_place_and_wait_for_their_creator(table):
    for _ in range(limits.OPEN_CARDS.most + 1):
        assert table.arm("deposit", who=["s1"]).ok
    put(table, "s1", "zebra")
    filled = table.arm("deposit", text="walrus").handle
    table.wait(limits.SECONDS.most)
    for handle, text in ((CARD, "zebra"), (filled, "walrus")):
        assert table.card("s1", handle)["mine"][0]["text"] == text
        assert text not in seen(table, "s2")
        table.do("reveal", handle)
        assert text in seen(table, "s2")


def test_a_games_label_does_not_give_an_envelope_away(table):
    turn = Turn(table.room, table.registry, table.now, Random(0))
    labels = {"walrus": Text("walrus", "海象"), "Who?": Text("Who?", "谁？")}
    turn.arm(None, moves.Arm(kind="deposit", knobs={"question": "Who?", "text": "walrus"}), None, labels)
    table.room = turn.room
    assert table.card("s1", CARD)["labels"] == {"Who?": "Who?"}
    assert "walrus" not in seen(table, "s1") + seen(table, None)
    assert table.result(CARD).text == "walrus"


def test_options_are_matched_as_people_type_them(table):
    table.arm("deposit", options=["St Louis", "Paris"])
    assert put(table, "s1", "Rome").code == "unknown_option"
    assert put(table, "s1", "  ").code == "bad_value"
    put(table, "s1", " st  louis")
    assert table.result(CARD).texts == ("St Louis",)


@pytest.mark.parametrize(
    ("knobs", "code"),
    [
        ({"reveal": "timer"}, "seconds_needed"),
        ({"anon": True, "reveal": "each_own"}, "not_anonymous"),
        ({"anon": True, "who": ["s2"]}, "not_anonymous"),
        ({"anon": True, "text": "a"}, "not_anonymous"),
        ({"text": "a", "who": ["s2"]}, "already_filled"),
        ({"text": "a", "seconds": 5}, "already_filled"),
        ({"options": ["a", "A"]}, "duplicate_option"),
    ],
)
def test_knobs_that_cannot_keep_their_promise_are_refused(table, knobs, code):
    answer = table.arm("deposit", **knobs)
    assert answer.code == code
    assert answer.field


@pytest.mark.parametrize(
    "knobs",
    [
        {"question": "<img src=x>", "options": ["<img src=x>"], "reveal": "each_own"},
        {"anon": True, "entries": 2, "reveal": "timer", "seconds": 20},
        {"anon": True, "who": ["s1", "s2"]},
        {"text": "<img src=x>"},
    ],
)
def test_it_keeps_its_contract_and_is_drawn_with_text_kept_as_text(instruments, caplog, knobs):
    renderer = Renderer(instruments)
    for seed in range(8):
        trial = run_trial(instruments.instruments["deposit"], knobs, seed)
        check_trial(trial)
        for step, seat, view in trial.sights():
            for lang in LANGS:
                drawn = [renderer.card(view, {"s1": "<img>"}, lang)]
                drawn += [renderer.card(record, {}, lang, True) for record in step.records[seat]]
                assert not any("<img" in html or "style=" in html for html in drawn)
    assert caplog.records == []


def test_an_export_proves_that_entries_did_not_change(server):
    ann, bo = server.party("Ann", "Bo")
    ann.do("arm", kind="deposit", knobs={"reveal": "creator"})
    texts = ["zebra", '斑马\n"100%"']
    for client, text in zip((ann, bo), texts, strict=True):
        client.do("touch", target=CARD, action="deposit", text=text)
    promised = [entry["hash"] for entry in bo.card(CARD)["entries"]]
    server.restart()
    ann.do("reveal", target=CARD)
    ann.do("away", target=CARD)
    entries = bo.get("/export?format=json").json["stream"][-1]["card"]["entries"]
    assert [entry["text"] for entry in entries] == texts
    assert [hashlib.sha256((e["salt"] + e["text"]).encode()).hexdigest() for e in entries] == promised


def test_a_deposit_and_a_pad_reach_no_other_seat_by_any_door(server):
    ann, bo = server.party("Ann", "Bo")
    with ann.socket() as data, ann.socket("?format=html") as html:
        ann.do("arm", kind="deposit", knobs={"reveal": "creator"})
        bo.do("touch", target=CARD, action="deposit", text="MARKERone")
        bo.do("arm", kind="pad", knobs={"text": "MARKERtwo"})
        bo.do("arm", kind="deposit", knobs={"text": "MARKERthree"})
        ann.do("close", target=CARD)
        ann.do("say", text="thatsall")
        for socket in (data, html):
            socket.until(lambda frame: "thatsall" in json.dumps(frame))
    last = ann.view()["stream"][-1]["id"]
    paths = ["", f"/stream?before={last}", *(f"/export?format={form}" for form in ("json", "md", "csv"))]
    replies = [ann.get(path) for path in paths]
    replies.append(
        server.request("GET", f"/r/{ann.room}", headers={"Cookie": f"seat_{ann.room}={ann.token}"})
    )
    assert {reply.status for reply in replies} == {200}
    assert "MARKER" not in json.dumps([data.frames, html.frames, [reply.text for reply in replies]])
    assert all(f"MARKER{n}" in bo.get("/export?format=md").text for n in ("one", "two", "three"))


def test_an_envelope_left_empty_is_over_and_offers_no_reveal(table):
    table.arm("deposit", who=["s1"])
    table.wait(limits.SILENCE.most + 100)
    assert table.room.cards[CARD].finished
    assert list(table.card("s1", CARD)["can"]) == ["away"]


def test_refusals_under_each_own_name_the_way_out(table):
    table.arm("deposit", reveal="each_own", entries=2)
    table.touch("s2", CARD, "deposit", text="a")
    assert "(done)" in str(table.touch("s2", CARD, "open"))
    table.do("close", CARD)
    assert "Open mine" in str(table.do("reveal", CARD))
