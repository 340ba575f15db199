"""`tablehost evidence` in a third party's folder, and what the scoreboard makes of the records."""

import re
import shutil

import pytest

from tablehost import Clause, Stage, Text
from tablehost_gates.evidence import RECORD, Evidence, Sitting, digest
from tablehost_gates.evidence_run import Run
from tablehost_gates.exam import results
from tablehost_gates.exam.results import Broken, Rate, Results, Score
from tablehost_gates.exam.scenario import read_scenarios
from tablehost_gates.scoreboard import PAGE
from tests.support.cartridges import written
from tests.support.projects import Slate, StuckSlate, evidence, gates, installed, project, with_clause

REGISTRY = installed(Slate())


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = project(tmp_path_factory.mktemp("slates"))
    result = evidence(REGISTRY, folder)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def folder(recorded, tmp_path):
    return shutil.copytree(recorded, tmp_path / "slates")


def board(folder):
    return (folder / "docs/scoreboard.md").read_text(encoding="utf-8")


def status(page, row):
    line = next(line for line in page.splitlines() if row in line)
    return re.search(r"\xa0(met|partly|failing|not measured) \|", line)[1]


def test_a_third_party_records_only_their_own_plugin_and_a_fresh_run_agrees(folder):
    assert re.findall("^### (.*)", board(folder), re.MULTILINE) == ["Slate"]
    assert status(board(folder), "what you last wrote") == "met"
    assert status(board(folder), "All contract checks pass") == "met"
    assert evidence(REGISTRY, folder, "--check").exit_code == 0
    assert gates(REGISTRY, folder, "fresh").exit_code == 0


def test_the_site_finds_their_record_in_the_current_folder(folder, tmp_path, monkeypatch):
    def slate():
        return PAGE.write(REGISTRY, tmp_path / "no docs", "en").partition("### Slate")[2]

    assert status(slate(), "what you last wrote") == "not measured"
    monkeypatch.chdir(folder)
    assert status(slate(), "what you last wrote") == "met"


def test_a_breakage_fails_the_check_and_is_then_recorded_as_failing(folder):
    broken, before = installed(StuckSlate()), board(folder)
    result = evidence(broken, folder, "--check")
    assert result.exit_code == 1
    assert "instruments/slate clauses write_replaces status: recorded as met, now failing" in result.output
    assert board(folder) == before
    assert evidence(broken, folder).exit_code == 1
    assert status(board(folder), "what you last wrote") == "failing"
    assert status(board(folder), "All contract checks pass") == "failing"
    assert status(board(folder), "never revealed") == "not measured"


@pytest.mark.parametrize("change", [{"text": Text("It holds what you last wrote, truly.")}, {"check": bool}])
def test_a_changed_clause_is_no_longer_met(folder, change):
    registry = installed(with_clause(**change))
    slate = PAGE.write(registry, folder / "docs", "en").partition("### Slate")[2]
    assert status(slate, "what you last wrote") == "not measured"
    assert status(slate, "never revealed") == "met"
    assert gates(registry, folder, "fresh").exit_code == 1


def test_a_check_changes_with_what_it_calls_and_not_with_its_place(tmp_path):
    def digested(name, source):
        (path := tmp_path / name).write_text(source + "def check(trial):\n    return fair(trial)\n")
        exec(compile(path.read_text(), path, "exec"), module := {"__name__": "contract"})
        return digest(Clause("fair", Text("It is fair."), module["check"]))

    first = digested("a.py", "def fair(trial):\n    return trial.drew\n")
    assert digested("b.py", "OTHER = 1\n\ndef fair(trial):\n    return trial.drew\n") == first
    assert digested("c.py", "def fair(trial):\n    return True\n") != first


def test_a_cartridges_false_clause_fails_alone(tmp_path):
    game = tmp_path / "trial.yaml"
    crowd = "contract:\n  crowd: {text: It draws a crowd., at_end: count(players) > 3}\n"
    game.write_text(written().replace("contract:\n", crowd), encoding="utf-8")
    result = evidence(installed(cartridges=[game]), project(tmp_path))
    assert "Failing: cartridges/trial/crowd" in result.output
    assert status(board(tmp_path), "It draws a crowd") == "failing"
    assert status(board(tmp_path), "It ends once") == "met"


def test_a_persona_that_is_not_told_of_a_card_fails_the_one_table(monkeypatch):
    def measured():
        run = Run(REGISTRY)
        run.one_table({"instruments/vote": REGISTRY.instruments["vote"]})
        return run.evidence.one_table

    assert measured() == "met"
    monkeypatch.setattr(type(REGISTRY.minds["persona"]), "think", lambda mind, chair: None)
    assert measured() == "failing"


class Mumble(Stage):
    id, name, summary = "mumble", Text("Mumble", "嘟囔"), Text("Mumbles.", "嘟囔。")
    after = "screen"
    stages = {"ready": ()}
    contract = (
        Clause("mute", Text("It never speaks."), lambda turn: not turn.line),
        Clause("seated", Text("It has a seat."), lambda turn: bool(turn.view.you)),
    )

    def run(self, turn):
        if turn.heard:
            raise KeyError("tongue")
        return iter(())


def test_a_stage_is_held_to_its_clauses_over_the_exams_turns(tmp_path, monkeypatch):
    chat = [scenario for scenario in read_scenarios() if scenario.id == "plain_chat"]
    monkeypatch.setattr("tablehost_gates.evidence_run.read_scenarios", lambda: chat)
    result = evidence(installed(stages=[Mumble()]), project(tmp_path))
    assert "stages/mumble: it raised KeyError('tongue')" in result.output
    assert status(board(tmp_path), "It never speaks") == "failing"
    assert status(board(tmp_path), "It has a seat") == "met"
    assert status(board(tmp_path), "never crashes") == "failing"


@pytest.mark.parametrize(
    ("exam", "expected"),
    [
        ({"real": False}, "not measured"),
        ({}, "met"),
        ({"passes": 7}, "partly"),
        ({"passes": 4}, "failing"),
        ({"planned": 20}, "partly"),
        ({"digest": "older"}, "not measured"),
        ({"failures": [Broken(invariant="leak", lang="en", run=0, cause="It told.")]}, "failing"),
    ],
)
def test_only_a_real_models_exam_is_evidence_for_a_reach(tmp_path, exam, expected):
    def sat(real=True, passes=9, planned=10, digest="v1", failures=()):
        reaches = {"several": Rate(passes=passes, runs=10)}
        score = Score(criteria=[4], runs=10, reaches=reaches, digest=digest, failures=failures)
        return Results(model="sage-9", real=real, planned=planned, scenarios={"three": score})

    sat(**exam).save(tmp_path / results.RECORD)
    record = Evidence(scenarios={"three": Sitting(criteria=[4], invariants="met", digest="v1")})
    (tmp_path / RECORD).write_text(record.text)
    page = PAGE.write(REGISTRY, tmp_path / "docs", "en")
    assert status(page, "Several instruments in one turn") == expected
    assert ("sage-9" in page) == exam.get("real", True)


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("docs/scoreboard.md", "# Our league table", [], "Rename it"),
        ("docs/records/evidence.json", "{", ["--check"], "is not a record of evidence"),
        ("README.md", "", ["--check"], "Run `tablehost evidence`"),
        ("pyproject.toml", "[", [], "pyproject.toml cannot be read"),
        ("pyproject.toml", '[project.entry-points.tablehost]\nx = "gong"', [], "gong is not installed"),
    ],
)
def test_a_folder_that_cannot_be_recorded_is_told_why(tmp_path, name, text, options, cause):
    (tmp_path / "docs/records").mkdir(parents=True)
    (tmp_path / name).write_text(text)
    result = evidence(REGISTRY, tmp_path, *options)
    assert (result.exit_code, cause in result.output) == (1, True), result.output
    assert (tmp_path / name).read_text() == text
