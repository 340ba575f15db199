from typing import Annotated

import pytest
from click.testing import CliRunner

from tablehost import Action, Finding, Gate, Instrument, Knobs, Label, Text, load_registry
from tablehost_gates.command import main
from tests.site.quiz import Buzzer, Press, alone, plugin


@pytest.fixture
def gates(tmp_path):
    """Runs `gates` on the installed plugins and a stranger's, in a project with this one page of docs."""

    def run(*instruments, page="", **kinds):
        (tmp_path / "docs").mkdir(exist_ok=True)
        (tmp_path / "docs/page.md").write_bytes(page.encode())
        registry = load_registry({"quiz": plugin(*instruments, **kinds)})
        return CliRunner().invoke(main, [str(tmp_path)], obj=registry)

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
    assert (result.exit_code, result.output) == (0, "Passed: canon, shelf\n")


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
        gates=[
            Gate("clumsy", Text("Nothing."), lambda registry, project: 1 / 0),
            Gate("fussy", Text("Less."), lambda registry, project: [Finding("here", "too long", "Cut it.")]),
        ]
    )
    assert result.exit_code == 1
    assert "plugin quiz\n  clumsy: the gate stopped at ZeroDivisionError" in result.output
    assert "here\n  fussy: too long\n  fix: Cut it." in result.output


def test_with_no_gate_installed_nothing_passes():
    result = CliRunner().invoke(main, obj=alone())
    assert result.exit_code == 1
    assert "nothing was checked" in result.output
