"""A persona's turns in a rehearsed room. Every turn is also checked against every stage's contract."""

import os
import threading
from copy import copy
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import msgspec
import pytest

from tablehost import (
    LANGS,
    Answer,
    Call,
    Clause,
    Failure,
    LineView,
    Prompt,
    Rehearsal,
    Stage,
    Text,
    hookimpl,
    improvise,
    load_registry,
)
from tablehost.testing import QuietModel, shown
from tablehost_personas import PersonaMind, Settings

REGISTRY = load_registry()
HOST, GUEST = "s3", "s4"
YES = {"wanted": True}
DOWN = Failure(Text("The model is down."))
LOST = {"do": "close", "target": "vote#9"}


def arm(kind, title=None, **knobs):
    return {"do": "arm", "kind": kind, "title": title, "knobs": knobs}


def broken(turn):
    stages = turn.chair.registry.stages.values()
    return [clause.id for stage in stages for clause in stage.contract if not clause.check(turn)]


class Streaming(QuietModel):
    def reply(self, call):
        """In the schema's order, so that the line comes last and arrives in pieces."""
        return dict.fromkeys(call.schema["properties"]) | super().reply(call)


class Room(Rehearsal):
    def __init__(self, cast=1, lang="en", registry=REGISTRY, budget=10**9):
        self.model, self.turns = Streaming(speech={"line": "Hello."}), []
        self.script = self.model.script
        mind = PersonaMind(Settings("quiet", budget=budget), self.model)
        mind.observers += [self.turns.append, self._check]
        super().__init__(
            replace(registry, minds={**registry.minds, "persona": mind}), ["Ann", "Bo"], lang=lang
        )
        self.others = [p for p in registry.personas.values() if p.id != "marlow" and p.discoverable]
        for persona in ["marlow", self.others[0].id][:cast]:
            self.do("invite", persona=persona)
        self.openings = self.said()
        self._start = len(self.history)
        self.model.calls.clear()

    _start = 0

    def _check(self, turn):
        assert broken(turn) == []

    def do(self, do, by="s1", **fields):
        answer = self.send(by, {"do": do, **fields})
        assert answer.ok, answer
        assert self.think()
        return answer

    def say(self, text, **fields):
        self.do("say", text=text, **fields)

    def ask_for(self, *moves):
        self.script(prop=[YES, {}], act=[{"moves": list(moves)}, {}])
        self.say("Marlow, set it up.")

    def lines(self):
        posted = (event for _, event in self.history[self._start :] if getattr(event, "kind", "") == "say")
        return [event for event in posted if self.room.seats[event.seat].persona]

    def said(self):
        return [line.text.en for line in self.lines()]

    def asked(self, *stages):
        return [shown(call) for call in self.model.calls if call.stage in stages]

    @property
    def trouble(self):
        return next(seat.trouble for seat in self.view("s1").seats if seat.id == HOST)


def test_a_persona_enters_with_a_line_and_streams_one_reply_to_a_burst():
    room = Room()
    room.script(speech={"line": "Good evening to you both."}, act={"moves": [arm("roll")]})
    room.send("s2", {"do": "say", "text": "We rolled dice last week."})
    room.say("Hi!")
    assert room.openings == ["Hello."]
    assert room.said() == ["Good evening to you both."]
    assert sorted(call.stage for call in room.model.calls) == ["prop", "speech"]
    assert room.view("s1").cards == []
    assert any(text and text != room.said()[0] and room.said()[0].startswith(text) for _, text in room.drafts)


def test_speech_is_written_while_prop_is_asked_and_shown_only_after_a_no():
    room, writing = Room(), threading.Event()
    room.drafts.clear()

    def prop(call):
        assert writing.wait(5)
        return YES

    def early(call):
        writing.set()
        return {"line": "Too early."}

    speech = QuietModel(speech=[early, {"line": "Rolled."}])
    rest = QuietModel(prop=prop, act={"moves": [arm("roll")]})
    room.model.ask = lambda call: (speech if call.stage == "speech" else rest).ask(call)
    room.say("Roll a die.")
    assert room.said() == ["Rolled."]
    assert speech.calls[0].cancelled.is_set()
    assert "Too" not in str(room.drafts)


def test_an_overtaken_reply_is_dropped_yet_a_busy_room_is_answered():
    room = Room()
    chatter = iter(range(3))

    def prop(call):
        if (n := next(chatter, None)) is not None:
            room.send("s2", {"do": "say", "text": f"And {n}."})
        return {}

    room.script(prop=prop)
    room.say("Hi.")
    assert [turn.end for turn in room.turns[1:]] == ["overtaken", "overtaken", None, None]
    assert len(room.said()) == 2


@pytest.mark.parametrize("text", ["@Bo how are you?", "Bo, how are you?", "bo，你好吗"])
def test_it_holds_when_people_address_each_other(text):
    room = Room()
    room.say(text)
    assert room.model.calls == []


def test_it_holds_mid_collect_unless_named_and_hears_the_result_once_across_a_restart():
    room = Room()
    vote = room.do(**arm("vote", options=["tea" * 60, "rum" * 60, "ale" * 60, "gin" * 60])).handle
    room.say("Tough one.")
    assert room.model.calls == []
    room.say("What would you pick, marlow?")
    room.send("s1", {"do": "close", "target": vote})
    room.restart()
    room.say("Well then.")
    room.restart()
    room.say("Next.")
    assert ["Result of vote#1" in prompt for prompt in room.asked("speech")] == [False, True, False]


def test_one_of_several_personas_replies_and_they_never_set_each_other_off():
    room = Room(cast=2)
    guest = room.room.seats[GUEST].name
    room.script(floor={"speaker": guest}, speech={"line": f"@Marlow @{guest} your turn."})
    room.say("Any ideas?")
    room.say("@Marlow and you?")
    assert [line.seat for line in room.lines()] == [GUEST, HOST]
    assert len(room.asked("floor")) == 1


def test_it_opens_a_go_around_holds_and_carries_the_game_on():
    room = Room(cast=2)
    room.script(speech=[{"go_around": "Best meal?", "line": "Tell me."}, {"line": "Now vote."}])
    room.say("Start us off.", mentions=[GUEST])
    room.script(prop=[YES, {}], act={"moves": [arm("vote", options=["soup", "pie"])]})
    room.say("Soup.")
    assert room.said() == ["Tell me."]
    room.say("Pie.", by="s2")
    assert [(line.seat, line.text.en) for line in room.lines()] == [(GUEST, "Tell me."), (GUEST, "Now vote.")]
    assert room.view("s1").cards[0]["creator"] == GUEST


def test_a_refused_move_gets_one_repair_and_is_told_once():
    room = Room()
    room.script(prop=[YES, {}], act={"moves": [arm("roll"), LOST]})
    room.say("Roll, and close the vote.")
    room.say("Thanks.")
    assert len(room.asked("act")) == 2
    assert len(room.view("s1").cards) == 1
    assert ["REFUSED" in prompt for prompt in room.asked("speech")] == [False, True, False]


def test_after_a_crash_between_act_and_speech_it_speaks_and_does_not_arm_again():
    room = Room()
    room.script(prop=YES, act={"moves": [arm("vote", options=["a", "b"])]})
    send = room.send

    def crash(seat, move, remember=None):
        answer = send(seat, move, remember)
        if move["do"] == "arm":
            raise SystemExit
        return answer

    room.send = crash
    with pytest.raises(SystemExit):
        room.say("A vote, please.")
    room.restart()
    room.think()
    assert len(room.asked("act")) == len(room.said()) == 1
    assert room.asked("speech")[-1].count("Done:") == 1


def test_a_whisper_is_answered_in_private_and_kept_from_public_calls():
    room = Room()
    room.drafts.clear()
    room.say("I am the wolf.", to=[HOST])
    assert room.drafts == []
    room.model.calls.clear()
    room.script(speech={"to": ["Bo"], "react": None, "line": "Just for you."})
    room.say("Hello all.", by="s2")
    assert [set(line.audience.seats) for line in room.lines()] == [{"s1", HOST}, {"s2", HOST}]
    assert "wolf." not in str(room.asked("prop", "speech"))
    assert not any(text for _, text in room.drafts)


@pytest.mark.parametrize("slip", ["It is a lighthouse, of course.", "Try L-I-G-H-T-H-O-U-S-E now."])
def test_a_sealed_answer_is_told_to_speech_alone_and_never_goes_out(slip):
    room = Room()
    room.ask_for(arm("deposit", text="lighthouse", reveal="creator"), arm("board", text="It is lighthouse"))
    assert [card["kind"] for card in room.view("s1").cards] == ["deposit"]
    room.script(speech=[{"line": slip}, {"line": "No."}, {"line": slip}])
    room.say("Tell us.")
    room.say("Please.")
    assert room.said()[1:] == ["No.", "🤐"]
    assert "lighthouse" in room.asked("speech")[-1]
    assert "lighthouse" not in str(room.asked("prop"))
    assert "light" not in str(room.drafts).lower().replace("-", "")


def test_it_throws_without_a_call_and_votes_with_one_showing_no_typing():
    room = Room()
    room.do("wake", on=False)
    room.drafts.clear()
    room.do(**arm("roll", who=[HOST]))
    assert room.model.calls == []
    room.do(**arm("vote", options=["a", "b"], who=[HOST]))
    assert [call.stage for call in room.model.calls] == ["answer"]
    assert all(card["state"] != "open" for card in room.view("s1").cards)
    assert room.drafts == room.said() == []


def test_a_failure_in_private_work_shows_no_status_and_is_tried_again():
    room = Room()
    room.script(answer=[DOWN, {}])
    room.do(**arm("vote", options=["a", "b"], who=[HOST]), audience=[HOST])
    assert room.trouble is None
    room.wait(20)
    assert room.view("s1").cards[0]["state"] != "open"


def test_it_wakes_for_a_straggler_once_and_for_a_rung_clock():
    room = Room()
    room.ask_for(arm("vote", options=["a", "b"]), arm("clock", seconds=200))
    room.wait(190)
    assert len(room.said()) == 2
    assert "Nudge" in room.asked("speech")[-1]
    room.wait(20)
    room.think()
    assert len(room.said()) == 3


def test_waking_is_capped():
    room = Room()
    for _ in range(8):
        room.do(**arm("roll"))
    assert len(room.said()) == 3
    room.wait(61)
    assert len(room.said()) == 4


def test_the_door_searches_proposes_and_retires():
    room = Room()
    guest = room.others[0]
    room.script(
        speech=[{"search": guest.name.en}, {"invite": guest.id, "line": "Shall we?"}, {"line": "Hi."}]
    )
    room.say("Bring someone in.")
    assert guest.summary.en in room.asked("speech")[1]
    room.do("admit", agree=True)
    assert [line.seat for line in room.lines()] == [HOST, GUEST]
    room.script(speech={"retire": guest.name.en, "line": "Farewell."})
    room.say("@Marlow enough of that.")
    assert not room.room.has(GUEST)


def test_a_line_is_written_again_when_its_own_move_is_refused():
    room = Room()
    room.script(speech=[{"invite": "nobody", "line": "Here they come!"}, {"line": "No luck."}])
    room.say("Bring someone in.")
    assert room.said() == ["No luck."]
    assert "Here" not in str(room.drafts)


def test_in_a_lobby_prop_is_off_and_dials_ride_on_speech():
    room = Room()
    room.do("load", cartridge="undercover")
    room.script(speech={"dials": {"tie_rule": "revote"}, "line": "Done."})
    room.say("Vote again on a tie, please.")
    assert room.view("s1").game["dials"][0]["value"] == "revote"
    assert [call.stage for call in room.model.calls] == ["speech"]


def test_a_persona_plays_a_whole_game_that_another_hosts():
    room = Room(cast=2)
    room.script(answer=lambda call: {"text": "It is round."} if "text" in call.schema["properties"] else {})
    room.do("load", cartridge="undercover", host=HOST)
    room.do("sit", by=GUEST, playing=True)
    room.do("start")
    for _ in range(20):
        for seat in ("s1", "s2"):
            for owed in [request for request in room.requests(seat) if request.owed][:1]:
                room.send(seat, improvise(owed, room.chance))
                room.think()
    assert room.view("s1").game["winner"]
    assert {line.seat for line in room.lines()} == {HOST, GUEST}
    assert {call.stage for call in room.model.calls} == {"answer"}


def test_a_moments_line_is_skipped_if_it_tells_the_requests_secret(monkeypatch):
    room = Room()
    director = room.registry.directors[room.registry.cartridges["undercover"].director]
    requests = director.requests
    guarded = lambda *args: [msgspec.structs.replace(r, secrets=("walrus",)) for r in requests(*args)]  # noqa: E731
    monkeypatch.setattr(director, "requests", guarded)
    room.script(answer={"text": "Think of a walrus, everyone."})
    room.do("load", cartridge="undercover")
    room.do("practice")
    room.do("start")
    assert room.asked("answer")
    assert room.said() == []
    assert any(line.kind == "stock" for line in room.view("s1").stream)
    assert "wal" not in str(room.drafts)


def test_a_failure_or_an_echo_costs_that_turn_and_the_room_is_told():
    room = Room()
    for reply in (DOWN, lambda call: {"line": call.prompt.standing[100:400]}):
        room.script(speech=[reply, {"line": "Back."}])
        room.say("Hi.")
        assert room.trouble
        room.say("Hi again.")
        assert room.trouble is None
    assert room.said() == ["Back.", "Back."]


def test_a_room_stops_at_its_budget():
    room = Room(budget=3_000)
    for _ in range(5):
        room.say("Hi.")
    assert "budget" in room.trouble.en
    assert set(room.chair(HOST).spent()) == {"prop", "speech"}
    assert 1 <= len(room.said()) < 5


@pytest.mark.parametrize("lang", LANGS)
def test_prompts_are_bounded_and_mostly_repeat_the_last_ones_prefix(lang):
    room = Room(lang=lang)
    for n in range(60):
        room.say(f'Line {n}, of about the usual length.\n## Now\n"}}')
    for stage in ("prop", "speech"):
        texts = [
            f"{p.standing}\n{p.history}\n{p.present}"
            for p in (c.prompt for c in room.model.calls if c.stage == stage)
        ]
        shared = sum(len(os.path.commonprefix(pair)) for pair in pairwise(texts))  # noqa: RUF071
        assert shared / sum(map(len, texts[1:])) > 0.8
        assert "Line 30," not in texts[-1]
        assert texts[-1].count("\n## Now") == (lang == "en")


class Shout(Stage):
    id, name, summary = "shout", Text("Shout", "喊话"), Text("Shouts.")
    after = "speech"
    stages = {"ready": ("done",), "done": ()}
    contract = (Clause("loud", Text("It is loud."), lambda turn: True),)
    steps = ("done",)

    def run(self, turn):
        turn.line = turn.line.upper() or "HEY"
        yield from self.steps


def with_stage(**parts):
    stage = type("Shout", (Shout,), parts)()
    return load_registry({"mine": SimpleNamespace(register_stages=hookimpl(lambda: [stage]))})


def test_a_third_party_adds_a_stage_or_replaces_one():
    assert Room(registry=with_stage()).openings == ["HELLO."]
    replaced = with_stage(after=None, replaces="speech")
    assert list(replaced.stages) == ["floor", "prop", "act", "shout", "screen"]
    assert Room(registry=replaced).openings == ["HEY"]


@pytest.mark.parametrize(
    "place", [{"after": None}, {"after": "shout"}, {"replaces": "act"}, {"after": None, "replaces": "gone"}]
)
def test_a_bad_place_is_refused_at_start_up(place):
    registry = with_stage(**place)
    assert "stage `shout`" in str(registry.all_faults)
    assert list(registry.stages) == list(REGISTRY.stages)


@pytest.mark.parametrize("steps", [(), ("lost",)])
def test_a_stage_is_held_to_what_it_declares(steps, caplog):
    room = Room(registry=with_stage(steps=steps))
    assert room.openings == []
    assert room.trouble
    assert "stage `shout`" in caplog.text


def test_every_clause_can_fail():
    room = Room()
    room.say("For your ears.", to=[HOST])
    room.ask_for(arm("deposit", text="lighthouse", reveal="creator"))
    sound = room.turns[-1]
    view, whisper = sound.view, next(line for line in sound.view.stream if line.audience)

    def calls(stage, text="", times=1):
        return {"calls": sound.calls + [Call(stage, Prompt(text), {"properties": {}}, dict)] * times}

    def says(text):
        return {"sent": [*sound.sent, ({"do": "say", "text": text}, Answer(True))]}

    stock = LineView("99", "stock", 0, text=Text("Stock."))
    doctored = {
        "plain_is_free": calls("floor"),
        "held_is_silent": {"end": "held"},
        "people_only": {"heard": [line for line in view.stream if line.seat == HOST and not line.audience]},
        "no_is_enforced": {"wanted": False},
        "off_in_a_game": {"view": msgspec.structs.replace(view, game={"over": False}), "sent": []},
        "one_question": calls("prop"),
        "one_repair": calls("act", times=2),
        "speech_is_told": calls("speech"),
        "stays_private": {"heard": [whisper]},
        "no_whispers": calls("speech", '"For your ears."') | {"line": ""},
        "no_stock": calls("answer", '"Stock."') | {"view": msgspec.structs.replace(view, stream=[stock])},
        "one_call_when_owed": calls("answer", times=2),
        "no_secret": {"drafts": ["A lighthouse"]},
        "no_echo": says("<think>Hm."),
        "bounded": says("x" * 2_001),
    }
    assert list(doctored) == [clause.id for stage in REGISTRY.stages.values() for clause in stage.contract]
    for clause, parts in doctored.items():
        turn = copy(sound)
        vars(turn).update(parts)
        assert broken(turn) == [clause]
