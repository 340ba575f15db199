"""What stays within an audience, and what must not silence a persona."""

import re

import pytest

from tablehost import LANGS, improvise
from tests.personas.test_pipeline import HOST, YES, Room, arm


@pytest.fixture(autouse=True)
def no_burst(monkeypatch):
    monkeypatch.setattr("tablehost_personas.conversing.BURST_SECONDS", 0)


def test_a_private_card_is_only_in_calls_within_its_audience():
    room = Room()
    room.do(**arm("vote", "Surprise party?", options=["yes", "no"], who=["s1"]), audience=["s1", HOST])
    room.ask_for(arm("roll"))
    assert "Surprise" not in str(room.asked("prop", "act", "speech"))
    room.say("Well?", to=[HOST])
    assert "Surprise" in room.asked("speech")[-1]


def test_what_a_whisper_sets_off_stays_with_its_audience():
    room, told = Room(), "Ann is the wolf"
    before, vote = room.view("s2"), arm("vote", told, options=["a", "b"])
    load = {"do": "load", "cartridge": "undercover"}
    moves = [arm("board", text=told), arm("pad", text=told), vote | {"audience": ["Bo"]}, load, vote]
    room.script(prop=[YES, {}], act={"moves": moves}, speech={"pad": told, "go_around": told, "line": "Ok."})
    room.say("I am the wolf.", to=[HOST])
    assert room.view("s2") == before
    assert [card["title"].en for card in room.view("s1").cards] == [told]
    room.script(speech={"line": "Nothing."})
    room.say("Any news?", by="s2")
    assert told not in room.asked("speech")[-1]


def test_the_pad_is_drawn_on_freely_and_not_read_out():
    room, pad = Room(), "Topic: animals\nNext: which bird cannot fly at all?"
    lines = ["The topic is animals.", "Which bird cannot fly at all?"]
    room.script(speech=[{"pad": pad, "line": lines[0]}, {"line": lines[1]}, {"line": pad}])
    for _ in range(3):
        room.say("Go on.")
    assert room.said() == [*lines, "🤐"]


@pytest.mark.parametrize(
    ("line", "passes"),
    [
        ("Is it Sydney, Canberra or Perth?", True),
        ("A) Perth B) Sydney C) Canberra", True),
        ("Sydney、Canberra还是Perth？", True),
        ("Sydney, Canberra or Perth? Try Canberra.", False),
        ("Not Sydney or Perth. Canberra!", False),
        ("Canberra, Canberra or Perth, says Sydney.", False),
    ],
)
def test_a_sealed_answer_may_be_named_only_among_all_the_options(line, passes):
    room = Room()
    room.script(speech={"line": line})
    sealed = arm("deposit", text="Canberra", reveal="creator")
    room.ask_for(sealed, arm("vote", options=["Sydney", "Canberra", "Perth"]))
    assert room.said() == [line if passes else "🤐"]


@pytest.mark.parametrize("anon", [False, True])
@pytest.mark.parametrize("tapping", [True, False])
def test_a_quiz_goes_on_only_while_people_tap(tapping, anon):
    room = Room()
    room.script(prop=YES, act={"moves": [arm("vote", options=["a", "b"], who=["Ann", "Bo"], anon=anon)]})
    room.say("A long quiz, please.")
    for _ in range(14):
        room.wait(25 if tapping else 7_200)
        for seat in ("s1", "s2") if tapping else ():
            room.send(seat, improvise(next(r for r in room.requests(seat) if r.owed), room.chance))
        room.think()
    assert any(card["state"] == "open" for card in room.view("s1").cards) == tapping


def test_a_whisper_does_not_use_up_a_public_outcome():
    room = Room()
    room.do("wake", on=False)
    room.do(**arm("roll"))
    room.say("Psst.", to=[HOST])
    room.say("Well?")
    assert [prompt.count("Result of") for prompt in room.asked("speech")] == [0, 1]


@pytest.mark.parametrize("bad", [{"retire": "😮"}, {"retire": "Marlow"}, {"retire": "Bo"}, {"pad": 3}])
def test_a_bad_optional_field_is_dropped_and_the_line_kept(bad):
    room = Room()
    room.script(speech=bad | {"line": "Still here."})
    room.say("Hi.")
    assert room.said() == ["Still here."]
    assert room.room.has(HOST)


def test_a_side_move_that_is_refused_twice_is_explained():
    room = Room()
    room.script(speech={"invite": "nobody", "line": "Here they come!"})
    room.say("Bring someone in.")
    assert ["no persona “nobody”" in line for line in room.said()] == [True]


def test_whom_to_whisper_to_or_retire_is_a_closed_choice():
    room = Room(cast=2)
    room.say("Marlow, hello.")
    guest = room.others[0].name.en
    fields = next(call for call in room.model.calls if call.stage == "speech").schema["properties"]
    assert fields["to"]["anyOf"][0]["items"]["enum"] == ["Ann", "Bo", guest]
    assert fields["retire"]["anyOf"][0]["enum"] == [guest]


def test_a_whisper_to_everybody_is_public():
    room = Room()
    room.script(speech={"to": ["Ann", "Bo"], "line": "Welcome."})
    room.say("Hi.")
    assert [line.audience for line in room.lines()] == [None]


@pytest.mark.parametrize("lang", LANGS)
def test_each_heading_follows_a_blank_line_and_has_a_body(lang):
    room = Room(lang=lang)
    room.ask_for(arm("roll"))
    for prompt in (call.prompt for call in room.model.calls):
        for part in (prompt.standing, prompt.history, prompt.present):
            assert not re.findall(r".+\n#+ .*", part)
