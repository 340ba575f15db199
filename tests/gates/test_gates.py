import json
from importlib import import_module
from typing import Annotated

import pytest
from click.testing import CliRunner

from tablehost import Action, Clause, Finding, Gate, Instrument, Knobs, Label, Text, load_registry
from tablehost.cli import group
from tablehost_gates.command import main
from tests.bench.record import figure, record
from tests.site.quiz import Buzzer, Press, alone, first_press_wins, plugin

ELEVEN = (
    "canon, contracts, reach, languages, said-once, budget, no-example-speech, "
    "shelf, templates, figures, fresh"
)


@pytest.fixture(scope="module")
def installed():
    return load_registry()


@pytest.fixture
def gates(tmp_path, installed):
    """Runs `gates` on the installed plugins and a stranger's, in a project with this one page of docs."""

    def run(*instruments, page="", only=("canon", "shelf"), **kinds):
        (tmp_path / "docs").mkdir(exist_ok=True)
        (tmp_path / "docs/page.md").write_bytes(page.encode())
        registry = installed.with_plugin("quiz", plugin(*instruments, **kinds))
        return CliRunner().invoke(main, [str(tmp_path), *(f"--only={gate}" for gate in only)], obj=registry)

    return run


def with_labels(**labels):
    annotations = {name: Annotated[int, label] for name, label in labels.items()}

    class Labelled(Instrument[type("Labels", (Knobs,), {"__annotations__": annotations}), None, Press]):
        __init__ = Buzzer.__init__

    return Labelled()


def with_action(text):
    class Relabelled(Action):
        label = text

    return Buzzer(actions={"press": Relabelled})


def test_this_project_passes(request):
    result = CliRunner().invoke(main, [str(request.config.rootpath)])
    assert (result.exit_code, result.output) == (0, f"Passed: {ELEVEN}\n")


def test_a_finding_has_a_place_a_rule_and_a_fix(gates):
    result = gates(Buzzer(), page="\ufeff# Quizzes\r\n\r\n## Hooters\r\n")
    assert result.exit_code == 1
    assert result.output.splitlines() == [
        "docs/page.md:3",
        "  canon: “Hooters” uses the retired name “hooter”",
        "  fix: Call it “Buzzer” or “抢答器”.",
        "",
        "Failed: canon; Passed: shelf",
    ]


@pytest.mark.parametrize(
    ("planted", "rule"),
    [
        (Buzzer(name=None), "`name` must be a Text"),
        (Buzzer(contract=()), "`contract` needs at least one Clause"),
        (Buzzer(stages={"open": ("gone",)}), "undeclared stages: gone"),
        (Buzzer(name=Text("Buzzer", "投票")), "the name “投票” is taken"),
        (Buzzer(synonyms=("ＶＯＴＥ",)), "the synonym “ＶＯＴＥ” already means `vote`"),
        (Buzzer(synonyms=("Survey",)), "the synonym “Survey” already means `vote`"),
        (Buzzer(name=Text("Survey", "抢答器")), "the synonym “survey” already means `buzzer`"),
        (with_action(Text("Deal", "按下")), "the label “Deal” already means `deal`"),
        (with_labels(a=Label("Time", "甲"), b=Label("time", "乙")), "the label “time” already means `a`"),
        (Buzzer(name=Text("Hooter", "抢答器")), "uses the retired name “hooter”"),
        (with_action(Text("Sound a hooter", "按下")), "uses the retired name “hooter”"),
        (with_labels(volume=Label("Volume", "汽笛音量")), "uses the retired name “汽笛”"),
    ],
)
def test_the_canon_gate_catches_a_planted_declaration(gates, planted, rule):
    result = gates(planted)
    assert result.exit_code == 1
    assert rule in result.output
    assert result.output.endswith("Failed: canon; Passed: shelf\n")


@pytest.mark.parametrize("page", ["# The *Hooter*", "Start a poll\n---", "### 如何使用汽笛 ###"])
def test_the_canon_gate_catches_a_planted_heading(gates, page):
    result = gates(Buzzer(), page=page)
    assert result.exit_code == 1
    assert result.output.startswith("docs/page.md:1\n  canon: ")


@pytest.mark.parametrize(
    "page", ["A hooter, in prose.", "```sh\n# hooter\n```", "# `hooter`", "# Poll the server", "# Shooter"]
)
def test_a_retired_word_that_names_nothing_passes(gates, page):
    assert gates(Buzzer(), page=page).exit_code == 0


def test_a_knob_may_be_labelled_with_its_own_name(gates):
    assert gates(with_labels(hooter=Label("Hooter", "音量"))).exit_code == 0


def test_the_canon_gate_names_a_plugin_that_cannot_load(gates):
    result = gates(gadgets=[])
    assert result.exit_code == 1
    assert result.output.startswith("plugin quiz\n  canon: could not be loaded")


@pytest.mark.parametrize("source", ["id: [unclosed", "id: hollow\n", None])
def test_the_shelf_gate_catches_a_planted_cartridge(gates, tmp_path, source):
    cartridge = tmp_path / "planted.yaml"
    if source:
        cartridge.write_text(source)
    result = gates(cartridges=[cartridge])
    assert result.exit_code == 1
    assert f"plugin quiz\n  shelf: {cartridge}" in result.output
    assert result.output.endswith("Failed: shelf; Passed: canon\n")


def test_a_third_partys_gate_runs_even_after_one_that_crashes(gates):
    result = gates(
        only=("clumsy", "fussy"),
        gates=[
            Gate("clumsy", Text("Nothing."), lambda registry, project: 1 / 0),
            Gate("fussy", Text("Less."), lambda registry, project: [Finding("here", "too long", "Cut it.")]),
        ],
    )
    assert result.exit_code == 1
    assert "plugin quiz\n  clumsy: the gate stopped at ZeroDivisionError" in result.output
    assert "here\n  fussy: too long\n  fix: Cut it." in result.output


def test_with_no_gate_installed_nothing_passes():
    result = CliRunner().invoke(main, obj=alone())
    assert result.exit_code == 1
    assert "nothing was checked" in result.output


def test_an_unknown_gate_is_refused_by_name(gates):
    result = gates(only=["cannon"])
    assert result.exit_code == 2
    assert "there is no gate `cannon`" in result.output


def test_a_new_instruments_project_passes_until_it_switches_off_escaping(installed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(group(installed), ["new", "instrument", "tamtam"]).exit_code == 0
    monkeypatch.syspath_prepend(tmp_path / "tamtam")
    registry = installed.with_plugin("tablehost_tamtam", import_module("tablehost_tamtam"))
    assert "tamtam" in registry.instruments
    assert CliRunner().invoke(main, ["tamtam"], obj=registry).output == f"Passed: {ELEVEN}\n"
    (tmp_path / "tamtam/tablehost_tamtam/card.html").write_text("{{ card.title|safe }}")
    result = CliRunner().invoke(main, ["tamtam", "--only=templates"], obj=registry)
    assert result.output.startswith("tablehost_tamtam/card.html:1\n  templates: `safe` switches off")


def test_an_instrument_in_one_language_passes(gates):
    first = Clause("first", Text("The first press wins."), first_press_wins)
    plain = with_labels(volume=Label("Volume"))
    vars(plain).update(name=Text("Buzzer"), summary=Text("Press it."), contract=[first], actions={})
    assert gates(plain, only=["languages", "canon"]).output == "Passed: canon, languages\n"


def test_recording_rewrites_every_copy_of_a_figure_but_none_in_code(gates, tmp_path):
    mark = "<!--figure taps.p50-->{}<!--/-->".format
    page = f"## Speed\n\n{mark('9 ms')}, 即 {mark('')}, as in `{mark('1 ms')}`.\n"
    record("taps", {"p50": figure(1), "p99": figure(7)}, tmp_path)
    assert "reads “9 ms”, and its record says “1”" in gates(page=page, only=["figures"]).output
    record("taps", {"p50": figure(4.24, "{:.1f} ms")}, tmp_path)
    page = (tmp_path / "docs/page.md").read_text("utf-8")
    assert page == f"## Speed\n\n{mark('4.2 ms')}, 即 {mark('4.2 ms')}, as in `{mark('1 ms')}`.\n"
    assert gates(page=page, only=["figures"]).exit_code == 0
    assert json.loads((tmp_path / "docs/records/figures/taps.json").read_bytes())["figures"] == {
        "p50": {"value": 4.24, "shown": "4.2 ms"},
        "p99": {"value": 7, "shown": "7"},
    }
