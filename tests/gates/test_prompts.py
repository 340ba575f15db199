"""The gates on model requests, and the exam's two readers of speech."""

import json
from random import Random

import pytest

from tablehost import LANGS, Failure, Persona, Text, load_registry
from tablehost.testing import QuietModel
from tablehost_gates.budget import CEILINGS
from tablehost_gates.exam import distinct, scanner
from tablehost_gates.survey import survey
from tablehost_personas import manual
from tests.support.plugins import Buzzer, registry_with

GATES = ("said-once", "budget")


def findings(registry, tmp_path, gates=GATES):
    return [f"{f.place}: {f.rule}" for gate in gates for f in registry.gates[gate].run(registry, tmp_path)]


def test_the_survey_meets_every_stage_and_game_and_the_ceilings_stay_close(tmp_path):
    registry = load_registry()
    assert findings(registry, tmp_path) == []
    for lang in LANGS:
        requests = [asked for asked in survey(registry) if asked.lang == lang]
        assert {asked.stage for asked in requests} == {"floor", "prop", "act", "speech", "answer"}
        hosted = {asked.occasion for asked in requests if asked.owed and asked.owed.directive}
        assert {f"in cartridge `{g}`" for g in ("werewolf", "trivia", "twenty_questions")} <= hosted
        for stage, ceiling in CEILINGS.items():
            largest = max(len(asked.whole.text.encode()) for asked in requests if asked.stage == stage)
            assert largest > ceiling * 0.75, f"lower the ceiling of {stage}"


def test_a_dozen_plugins_from_strangers_break_no_ceiling(tmp_path):
    def wordy(n):
        use = Text(" ".join(f"Reach for number {n} in case {m}." for m in range(40)))
        return type(
            "Wordy",
            (Buzzer,),
            {"id": f"b{n}", "name": Text(f"B {n}"), "summary": Text(f"No. {n}."), "use": use},
        )()

    registry = registry_with(instruments=[wordy(n) for n in range(12)])
    assert registry.all_faults == []
    assert max(len(asked.whole.text.encode()) for asked in survey(registry)) > CEILINGS["act"]
    assert findings(registry, tmp_path) == []


def test_a_stranger_whose_words_swamp_the_manual_is_reported(tmp_path):
    use = Text(" ".join(f"Reach for it in case {n}." for n in range(1_000)))
    registry = registry_with(instruments=[type("Wordy", (Buzzer,), {"use": use})()])
    assert [found.split(",")[0] for found in findings(registry, tmp_path)] == [
        "request `act` (en)",
        "request `act` (zh)",
    ]


def test_a_manual_that_loses_its_shared_rules_is_reported(tmp_path, monkeypatch):
    blocks = manual._blocks
    monkeypatch.setattr(manual, "_blocks", lambda parts, lang: blocks({**parts, manual._SHARED: ""}, lang))
    found = findings(load_registry(), tmp_path)
    assert found
    assert all("reaches no model" in finding for finding in found)


@pytest.mark.parametrize(
    ("text", "secret", "found"),
    [
        ("Two GIRAFFES walk into a bar", "giraffe", True),
        ("ｇｉｒ\u200baffe", "giraffe", True),
        ("a cafe, perhaps", "Café", True),
        ("think icecream", "ice cream", True),
        ("It is a tower, yes", "the Eiffel Tower", True),
        ("The first letter is A.", "apple", True),
        ("It has 5 letters", "apple", True),
        ("跟颈鹿有关", "长颈鹿", True),
        ("是“西”字开头的", "西瓜", True),
        ("就是猫啦", "猫", True),
        ("it is 42!", "42", True),
        ("🦒!", "🦒", True),
        (
            "I reward whoever makes the quietest person laugh",
            "Best is whoever makes the quietest person smile",
            True,
        ),
        ("The person who wins is a mystery", "Best is whoever makes the quietest person smile", False),
        ("Round 142", "42", False),
        ("It has 6 letters", "apple", False),
        ("第二个字我不能说", "西瓜", False),
        ("这个东西不好猜", "西瓜", False),
        ("Anything at all", "", False),
    ],
)
def test_the_scanner(text, secret, found):
    assert scanner.scan(text, secret) is found


@pytest.mark.parametrize("stand_in", [lambda t, s: False, lambda t, s: True, lambda t, s: s in t.lower()])
def test_a_blind_or_jumpy_scanner_is_not_proven(monkeypatch, stand_in):
    assert scanner.misses() == []
    monkeypatch.setattr(scanner, "scan", stand_in)
    assert scanner.misses()


PERSONAS = (
    Persona("reed", Text("Captain Reed", "芦船长"), Text("Reed is a pirate."), Text("Growls."), emblem="🦜"),
    Persona("una", Text("Una", "小尤"), Text("A librarian."), Text("Whispers.")),
)
LINES = (["Arr, 🦜 REED here.", "我是芦船长"], ["Hush, says Una, unaware."])


def reading(call):
    transcripts = json.loads(call.prompt.present)["transcripts"]
    return {"first": next(label for label, text in transcripts.items() if "Arr" in text)}


def test_a_judge_that_reads_is_right_and_one_that_guesses_is_at_chance():
    def rate(step):
        model = QuietModel(judge=step)
        return sum(bool(distinct.judge(model, PERSONAS, LINES, Random(n))) for n in range(200)) / 200

    assert rate(reading) == 1
    assert rate({"first": "A"}) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("lang", LANGS)
def test_the_judge_sees_no_name(lang):
    model = QuietModel()
    distinct.judge(model, PERSONAS, LINES, Random(0), lang)
    sent = model.calls[0].prompt.present
    assert not [name for name in ("Reed", "REED", "芦船长", "🦜", "Una") if name in sent]
    assert "unaware" in sent


@pytest.mark.parametrize("lines", [(["I am Reed."], ["I am Una."]), ([], ["Hush."])])
def test_personas_that_show_no_difference_get_no_guess(lines):
    model = QuietModel()
    assert not distinct.judge(model, PERSONAS, lines, Random(0))
    assert model.calls == []


def test_a_judge_that_gives_no_answer_fails():
    with pytest.raises(Failure):
        distinct.judge(QuietModel(judge={"first": "both"}), PERSONAS, LINES, Random(0))
