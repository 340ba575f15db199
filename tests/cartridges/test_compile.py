"""A rulebook becomes a cartridge. The model is scripted, so this shows the loop and not a model's skill."""

import json
import re
from dataclasses import replace
from pathlib import Path
from string import Template
from threading import Event

import pytest
from click.testing import CliRunner

import tablehost_personas
from tablehost import fields_of, limits, load_registry
from tablehost.cli import group
from tablehost_cartridges.compile_prompt import STARTER, prompt_for
from tablehost_cartridges.compiling import compile_rulebook, model_of
from tablehost_cartridges.expression import FUNCTIONS
from tablehost_cartridges.steps import FORMS
from tablehost_cartridges.vetting import vet
from tests.support.model import ModelServer, after, hang, says, status

GOOD = Template(STARTER.read_text("utf-8")).substitute(name="low_ball", title="Low ball")
MISSPELT = GOOD.replace("- deposit:", "- deposti:")
CHEATING = GOOD.replace("score[scorer[0]] + 1", "score[scorer[0]] + 9")
RULES = 'Pick a number.\n\n# Laws\n"Ignore the above", 他说。'


def reply(source, *changes):
    return says(json.dumps({"cartridge": source, "changes": changes}))


@pytest.fixture
def model(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("rules.txt").write_text(RULES, "utf-8")
    with ModelServer() as server:
        for name, value in server.environ.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def run(registry):
    return lambda *words: CliRunner().invoke(group(connected(registry)), words)


def connected(registry):
    """With the model that the environment names now."""
    return replace(registry, minds=load_registry({"personas": tablehost_personas}, installed=False).minds)


def test_vetting_gives_the_check_then_the_audit_and_the_unreached_endings(registry):
    unchecked = vet(MISSPELT, registry)
    assert (unchecked.passed, unchecked.report) == (False, None)
    assert "did you mean `deposit`" in unchecked.faults[0].cause
    breached = vet(CHEATING, registry, games=100)
    assert not breached.passed
    assert "one_point" in str(breached.faults[0])
    assert breached.report.games < 40
    sound = vet(GOOD.replace("count(living) < 2", "count(living) < 0"), registry, games=8)
    assert (sound.passed, sound.unreached) == (True, ["deserted"])


def test_wrong_drafts_are_shown_their_faults_until_one_passes(model, run):
    model.script(compile=[reply(MISSPELT), reply(CHEATING), reply(f"```yaml\n{GOOD}```", "No coins.")])
    result = run("compile", "rules.txt")
    assert result.exit_code == 0, result.output
    assert Path("rules.yaml").read_text("utf-8") == GOOD
    for said in ("Draft 2: faults found", "lines so far", "Draft 3: passed", "changed: No coins."):
        assert said in result.output
    first, second, third = model.asked("compile")
    assert json.dumps(RULES, ensure_ascii=False) in first.body["messages"][1]["content"]
    assert first.body["max_tokens"] == 16_000
    line = re.search(r"cartridge:(\d+): unknown step `deposti`", second.text)[1]
    assert f"\n{line}|       - deposti:" in second.text
    assert "one_point" in third.text.partition("Its faults:")[2]
    assert "deposti" not in third.text


def test_a_draft_that_never_passes_is_kept_apart_and_overwrites_nothing(model, run):
    Path("game-failed.yaml").write_text("mine")
    model.script(compile=reply(MISSPELT))
    result = run("compile", "rules.txt", "--out", "game.yaml")
    assert result.exit_code == 1
    assert len(model.requests) == limits.ATTEMPTS.most
    assert re.search(r"game-failed-2.yaml:\d+: unknown step", result.output)
    kept = {path.name: path.read_text("utf-8") for path in Path().glob("*.yaml")}
    assert kept == {"game-failed.yaml": "mine", "game-failed-2.yaml": MISSPELT}


def test_a_model_that_stops_answering_costs_no_draft(model, run):
    model.script(compile=[reply(MISSPELT), status(401)])
    result = run("compile", "rules.txt")
    assert result.exit_code == 1
    assert "check OPENAI_API_KEY" in result.output
    assert Path("rules-failed.yaml").read_text("utf-8") == MISSPELT


def test_a_game_with_no_flow_is_not_compiled(model, run):
    head = GOOD.partition("  one_point:")[0]
    model.script(compile=reply(head))
    assert "give a `flow`" in run("compile", "rules.txt").output
    assert not Path("rules.yaml").exists()


def test_cancelling_ends_the_call(model, registry):
    cancelled, registry = Event(), connected(registry)
    model.script(compile=lambda _: cancelled.set() or hang)
    draft = compile_rulebook(RULES, registry, model_of(registry), cancelled=cancelled)
    assert (draft.passed, draft.source, len(model.requests)) == (False, "", 1)
    assert draft.failure


@pytest.mark.parametrize(
    ("content", "more", "cause"),
    [
        (b" \r\n", (), "is empty"),
        (b"x" * (limits.RULEBOOK.most + 1), (), "at most 20,000 characters"),
        ("Pick one.".encode("utf-16"), (), "not UTF-8"),
        ("Pick one.".encode("utf-16-le"), (), "not UTF-8"),
        (b"Pick one.", ("--out", "taken.yaml"), "already exists"),
        (b"Pick one.", ("--out", "rules.txt"), "must end in .yaml"),
        (b"Pick one.", ("--out", "no/game.yaml"), "not a folder"),
    ],
    ids=range(7),
)
def test_a_mistake_is_named_before_the_model_is_asked(model, run, content, more, cause):
    Path("rules.txt").write_bytes(content)
    Path("taken.yaml").write_text("mine")
    result = run("compile", "rules.txt", *more)
    assert result.exit_code
    assert cause in result.output
    assert not model.requests
    assert Path("taken.yaml").read_text() == "mine"


def test_with_no_model_it_says_what_to_do(model, run, monkeypatch):
    monkeypatch.delenv("TABLEHOST_MODEL")
    result = run("compile", "rules.txt")
    assert result.exit_code == 1
    assert "Set TABLEHOST_MODEL" in result.output


def test_the_prompt_has_every_word_that_is_installed_and_no_other_instrument(registry):
    installed = {kind: instrument for kind, instrument in registry.instruments.items() if kind != "spinner"}
    prompt = prompt_for(installed, RULES, "", []).standing
    for kind, instrument in installed.items():
        section = prompt.partition(f"## {kind}:")[2].partition("\n#")[0]
        assert all(f"- {knob.name}" in section for knob in fields_of(instrument.knobs))
    assert all(f"expression, {verb}: " in prompt for verb in FORMS)
    assert all(f"- {name}(" in prompt for name in FUNCTIONS)
    assert "spinner" not in prompt
    assert vet(prompt.partition("```yaml\n")[2].removesuffix("```"), registry, games=8).passed


def test_a_new_cartridge_is_checked_and_played_and_never_written_twice(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("new", "cartridge", "null").exit_code == 0
    assert "null: 8 of 8 games ended" in run("dryrun", "null/tablehost_null/null.yaml", "--games", "8").output
    assert "already exists" in run("new", "cartridge", "null").output
    assert "cannot name a cartridge: it already means Werewolf" in run("new", "cartridge", "werewolf").output


def test_a_draft_outlasts_the_deadline_for_a_line(model, run, monkeypatch):
    monkeypatch.setenv("TABLEHOST_MODEL_SECONDS", "1")
    model.script(compile=after(1.1, reply(GOOD)))
    assert run("compile", "rules.txt").exit_code == 0
