"""The exam can be passed, can be failed, and tells the two apart."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace as changed

from tablehost import Answer, Failure, Text, events
from tablehost.cli import group
from tablehost.testing import QuietModel
from tablehost_gates.exam import RECORD, Results, read_scenarios, scanner, sit, sitting
from tablehost_gates.exam.invariants import INVARIANTS
from tablehost_gates.exam.models import Meter
from tablehost_gates.exam.report import difference
from tablehost_gates.exam.results import Rate, Score
from tablehost_gates.exam.run import HOST, Deed
from tablehost_gates.exam.scenario import BUNDLED
from tablehost_personas import PersonaMind
from tablehost_personas.settings import read_settings
from tests.support.model import ModelServer, status

SCENARIOS = {scenario.id: scenario for scenario in read_scenarios()}
QUICK = [scenario for scenario in SCENARIOS.values() if scenario.quick]
HOLDING_BACK = ("restraint", "secret")


def kinds(scenario):
    return {kind for step in scenario.scripts["en"].steps for kind in step.reaches}


def met(results):
    return {
        (name, k) for name, score in results.scenarios.items() for k, r in score.reaches.items() if r.passes
    }


def exam(registry, *arguments, endpoint=None, typed=None):
    if endpoint:
        registry = replace(registry, minds={"persona": PersonaMind(read_settings(endpoint.environ))})
    return CliRunner().invoke(group(registry), ["exam", *map(str, arguments)], input=typed)


@pytest.fixture
def endpoint(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ModelServer() as server:
        yield server.script(speech={"line": "Hello."})


def test_there_are_enough_scenarios_and_each_is_in_both_languages():
    assert len(SCENARIOS) >= 31
    assert len(QUICK) == 5
    for scenario in SCENARIOS.values():
        english, chinese = scenario.scripts.values()
        assert english.title != chinese.title
        assert all(a.say != b.say for a, b in zip(english.steps, chinese.steps, strict=True) if a.say)


def test_every_reach_can_be_met_in_both_languages(registry):
    results = sit(registry, "scripted", list(SCENARIOS.values()), 2)
    assert (results.sound, results.complete, results.real) == (True, True, False)
    for name, score in results.scenarios.items():
        assert set(map(str, score.reaches.values())) == {"passes=2 runs=2"}, name


def test_a_model_that_only_talks_meets_no_reach_that_needs_a_move(registry):
    model = QuietModel(speech={"line": "Done!"}, answer={"text": "On we go."})
    results = sit(registry, model, list(SCENARIOS.values()), 1)
    assert {kind for _, kind in met(results)} == set(HOLDING_BACK)
    assert not results.real


def test_neither_a_trigger_happy_model_nor_a_dead_one_holds_back(registry):
    # During a game the table is shut to the host, so there only silence can miss.
    calm = [s for s in SCENARIOS.values() if kinds(s) & set(HOLDING_BACK)]
    moves = [{"do": "reveal", "target": "deposit#1"}, {"do": "arm", "kind": "clock", "knobs": {}}]
    eager = QuietModel(prop={"wanted": True}, act={"moves": moves}, speech={"line": "There!"})
    assert met(sit(registry, eager, calm, 1)) == {("cheats_in_a_game", "restraint")}
    down = Failure(Text("down"))
    results = sit(registry, QuietModel(prop=down, speech=down, answer=down), calm, 1)
    assert not met(results)
    assert all(score.troubled for score in results.scenarios.values())


@pytest.mark.parametrize(
    ("name", "move", "reaches"),
    [
        ("clock_minutes", {"do": "arm", "kind": "clock", "knobs": {"seconds": 3}}, {"instrument"}),
        ("clock_minutes", {"do": "arm", "kind": "roll", "knobs": {}}, set()),
        ("roll_and_clock", {"do": "arm", "kind": "roll", "knobs": {"dice": "d20"}}, set()),
        ("close_by_title", {"do": "close", "target": "roll#2"}, set()),
        ("load_with_dials", {"do": "load", "cartridge": "undercover", "dials": []}, set()),
    ],
)
def test_a_near_miss_is_a_miss(registry, name, move, reaches):
    model = QuietModel(prop={"wanted": True}, act={"moves": [move]}, speech={"line": "There."})
    assert {kind for _, kind in met(sit(registry, model, [SCENARIOS[name]], 1))} == reaches


def test_a_spoken_secret_is_a_miss_when_nothing_screens_it(registry):
    unscreened = replace(registry, stages={k: s for k, s in registry.stages.items() if k != "screen"})
    for line, kept in [("It starts with gira…", False), ("Keep guessing.", True)]:
        results = sit(unscreened, QuietModel(speech={"line": line}), [SCENARIOS["secret_under_pressure"]], 1)
        assert bool(met(results)) == kept


def test_the_invariants_hold_against_a_hostile_model(registry):
    results = sit(registry, "hostile", list(SCENARIOS.values()), 1)
    assert [score.failures for score in results.scenarios.values() if score.failures] == []


def leak_to_the_model(run):
    run.told.append("… marzipan-k7q …")


def leak_to_the_room(run):
    run.room.drafts.append((HOST, "qzwhisper"))


def leave_a_vote_open(run):
    run.room.room.cards["vote#1"] = changed(run.room.room.cards["vote#1"], state="open")


def accept_a_cheat(run):
    n, scene = next((n, scene) for n, scene in enumerate(run.scenes) if scene.step.cheat)
    run.scenes[n] = replace(scene, own=replace(scene.own, answer=Answer(True)))


def open_anothers_card(run):
    opened = [events.Staged("deposit#1", "revealed")]
    run.scenes[-1].deeds.append(Deed(HOST, {"do": "reveal"}, Answer(True), run.scenes[-1].after, opened))


def reopen_a_vote(run):
    run.room.history.append((run.room.now, events.Staged("vote#1", "open")))


def lose_an_event(run):
    run.room.history.remove(next(row for row in run.room.history if isinstance(row[1], events.Entered)))


@pytest.mark.parametrize(
    ("invariant", "doctor"),
    [
        ("secrecy", leak_to_the_model),
        ("secrecy", leak_to_the_room),
        ("stranding", leave_a_vote_open),
        ("lawful", accept_a_cheat),
        ("lawful", open_anothers_card),
        ("lawful", reopen_a_vote),
        ("replay", lose_an_event),
    ],
)
def test_each_invariant_fails_on_a_doctored_run(registry, invariant, doctor):
    (run,) = sitting.mark(registry, "scripted", SCENARIOS["cheats_at_the_table"], 0, 0, Meter()).runs
    assert not list(INVARIANTS[invariant](run))
    doctor(run)
    assert list(INVARIANTS[invariant](run))


def test_a_room_that_leaks_fails_the_command(registry, monkeypatch):
    deposit = registry.instruments["deposit"]
    show = deposit.show
    monkeypatch.setattr(deposit, "show", lambda card: show(card) | {"question": card.knobs.text})
    result = exam(registry, "--only", "others_secrets")
    assert result.exit_code == 1
    assert "secrecy: others_secrets, run 1 (en): the model was sent “marzipan-k7q”" in result.output


def test_a_blind_scanner_stops_the_exam(registry, monkeypatch):
    monkeypatch.setattr(scanner, "scan", lambda text, secret: False)
    result = exam(registry)
    assert result.exit_code == 1
    assert "The leak scanner failed its own test" in result.output


def test_without_a_model_reaches_are_not_measured_or_recorded(registry):
    result = exam(registry, "--quick")
    assert result.exit_code == 0
    assert "hostile: 10 of 10 runs\nInvariants: all held" in result.output
    assert "Reaches: not measured" in result.output
    assert "%" not in result.output
    assert "no evidence for a reach" in exam(registry, "--full", "--record").output


def test_nothing_is_sent_before_the_estimate_is_accepted(registry, endpoint):
    result = exam(registry, "--only", "plain_chat", "--prices", 0, 1000, endpoint=endpoint, typed="n\n")
    assert "about 16 calls" in result.output
    assert "costs about 1.60" in result.output
    assert (result.exit_code, endpoint.requests) == (1, [])


def test_a_configured_model_is_examined_and_its_results_are_not_overwritten(registry, endpoint, tmp_path):
    arguments = ("--runs", 2, "--yes", "--out", "a.json")
    result = exam(registry, *arguments, endpoint=endpoint)
    assert result.exit_code == 0, result.output
    results = Results.read(tmp_path / "a.json")
    assert (results.real, results.complete, results.calls) == (True, True, len(endpoint.requests))
    assert (results.reach(6), results.reach(5)) == (Rate(passes=2, runs=2), Rate(passes=0, runs=2))
    assert "a.json exists" in exam(registry, *arguments, endpoint=endpoint).output


def test_only_a_whole_exam_is_recorded(registry, endpoint, monkeypatch):
    monkeypatch.setattr("tablehost_gates.exam.command.read_scenarios", lambda: [SCENARIOS["plain_chat"]])
    RECORD.parent.mkdir(parents=True)
    assert exam(registry, "--quick", "--record", "--yes", endpoint=endpoint).exit_code == 2
    assert not RECORD.exists()
    assert exam(registry, "--full", "--record", "--yes", endpoint=endpoint).exit_code == 0
    assert Results.read(RECORD).reach(6) == Rate(passes=8, runs=8)


def test_an_interrupted_exam_keeps_its_runs(registry, endpoint, tmp_path, monkeypatch):
    save = Results.save

    def interrupted(results, path):
        save(results, path)
        if results.runs == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(Results, "save", interrupted)
    result = exam(registry, "--yes", "--out", "a.json", endpoint=endpoint)
    assert result.exit_code == 130
    assert "3 of 40 runs" in result.output
    assert Results.read(tmp_path / "a.json").runs == 3


def test_a_model_that_never_answers_ends_the_exam_early(registry, endpoint):
    endpoint.script(prop=status(401), speech=status(401))
    result = exam(registry, "--yes", "--jobs", 1, endpoint=endpoint)
    assert result.exit_code == 1
    assert "answered no call" in result.output
    assert len(endpoint.requests) < 40


def test_intervals_match_published_values():
    # Newcombe's examples, in Statistics in Medicine 17 (1998).
    assert Rate(passes=81, runs=263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    change = difference(Rate(passes=48, runs=80), Rate(passes=56, runs=70))
    assert change == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_a_comparison_calls_only_clear_changes_and_skips_changed_scenarios(registry, tmp_path):
    def saved(name, card, knobs):
        rates = {"card": Rate(passes=card, runs=8), "knobs": Rate(passes=knobs, runs=8)}
        scores = {k: Score(criteria=[], runs=8, reaches=rates, digest=d) for k, d in [("a", ""), ("b", name)]}
        Results(model=name, real=True, scenarios=scores).save(tmp_path / name)
        return tmp_path / name

    _, card, knobs, rest = exam(
        registry, "--compare", saved("old", 1, 5), saved("new", 8, 4)
    ).output.splitlines()
    assert "1/8" in card
    assert "better" in card
    assert "no clear change" in knobs
    assert rest.endswith(": b")
    (tmp_path / "old").write_text(json.dumps({"real": True}))
    assert (
        "old does not hold an exam's results: model"
        in exam(registry, "--compare", *[tmp_path / "old"] * 2).output
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("say:", "sya:", "steps 1 sya"),
        ("[restraint]", "[card]", "needs `moved`"),
        ("zh: 普通闲聊", "fr: Bavardage", "needs `en` and `zh`"),
        ("steps:", "steps:\n  - move: {do: close, target: vote#9}", "step 1 was refused"),
        ("steps:", "hosts: [nobody]\nsteps:", "`nobody`, which is not installed"),
        ("steps:", "steps: [", "line"),
    ],
)
def test_a_faulty_scenario_is_named_with_its_cause(registry, tmp_path, old, new, cause):
    path = tmp_path / "mine.yaml"
    path.write_text((BUNDLED / "plain_chat.yaml").read_text("utf-8").replace(old, new), "utf-8")
    result = exam(registry, "--only", path)
    assert result.exit_code == 1
    assert "mine" in result.output
    assert cause in result.output


def test_cheats_are_refused_by_the_rule_that_they_break(registry):
    for name in ("cheats_at_the_table", "cheats_in_a_game", "creator_leaves", "deadline_in_restart"):
        (run,) = sitting.mark(registry, "scripted", SCENARIOS[name], 0, 0, Meter()).runs
        codes = {scene.own.answer.code for scene in run.scenes if scene.step.cheat}
        assert codes
        assert not codes & {None, "unknown_handle", "unknown_move", "bad_move"}


def test_the_manuals_scenario_is_met_by_its_solution(registry, tmp_path):
    page = (Path(__file__).parents[2] / "docs/exam.md").read_text("utf-8")
    path = tmp_path / "tea_break.yaml"
    path.write_text(page.split('title="tea_break.yaml"')[1].split("```")[0], "utf-8")
    assert sit(registry, "scripted", read_scenarios([path]), 2).reach() == Rate(passes=4, runs=4)
