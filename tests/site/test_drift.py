"""Change a plugin and no doc: the site follows. Change a doc and no plugin: `gates` fails."""

import re
import shutil
from dataclasses import replace
from html import unescape
from pathlib import Path
from typing import Annotated

import pytest

from tablehost import Knobs, Label, Seconds, Text
from tablehost_gates.figures import COPY
from tablehost_site.build import build
from tests.site.quiz import Buzzer
from tests.support.cartridges import written
from tests.support.projects import Slate, StuckSlate, evidence, gates, installed, project

ROOT = Path(__file__).parents[2]
INTERVAL = "  interval:\n    name: Interval\n    steps:\n      - end: done\n"
REWORDED = Text("Prying eyes see nothing.", "旁人什么也看不到。")


class Renamed(Knobs):
    patience: Annotated[Seconds, Label("Patience", "耐心")] = 30


class PatientBuzzer(Buzzer):
    knobs = Renamed


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """One build: the slate broke and was recorded so; the other changes came after the record."""
    folder = project(tmp_path_factory.mktemp("drift"))
    game = folder / "trial.yaml"
    game.write_text(written(), encoding="utf-8")
    assert evidence(installed(StuckSlate(), cartridges=[game]), folder).exit_code == 1
    (folder / "docs/index.md").write_text("# Home\n")

    game.write_text(written(rest=INTERVAL).replace("end: done", "goto: interval", 1), encoding="utf-8")
    slate = StuckSlate()
    slate.contract = (replace(slate.contract[0], text=REWORDED), *slate.contract[1:])
    registry = installed(slate, PatientBuzzer(), cartridges=[game])
    # The bundled shelf is most of a build's time, and is not what changed.
    registry.cartridges = {"trial": registry.cartridges["trial"]}
    build(registry, folder / "site", docs=folder / "docs")
    return lambda path: unescape((folder / "site" / path).read_text(encoding="utf-8"))


def status(page, row):
    """The cell after the one that holds these words."""
    return re.search(rf"{re.escape(row)}[^<]*</td>\s*<td>.\s([^<]+)</td>", page)[1]


def test_a_renamed_knob_is_renamed_on_its_page(read):
    for path, label in [("instruments/buzzer.html", "Patience"), ("zh/instruments/buzzer.html", "耐心")]:
        assert "<code>patience</code>" in read(path)
        assert label in read(path)
        assert "<code>seconds</code>" not in read(path)


@pytest.mark.parametrize(("lang", "root"), [("en", ""), ("zh", "zh/")])
def test_a_reworded_clause_is_reworded_wherever_it_stands(read, lang, root):
    for path in ("instruments/slate.html", "reference/contracts.html", "scoreboard.html"):
        assert REWORDED[lang] in read(root + path)
    assert Slate.contract[0].text[lang] not in read(f"{root}instruments/slate.html")


def test_an_added_phase_is_in_the_diagram(read):
    assert re.search(r"<text[^>]*>[Ii]nterval<", read("cartridges/trial.html"))


def test_a_broken_instrument_is_failing_in_both_languages(read):
    slate = read("scoreboard.html").partition('id="slate"')[2]
    assert status(slate, "what you last wrote") == "failing"
    assert status(read("zh/scoreboard.html").partition('id="石板"')[2], "你最后写下的内容") == "未通过"
    assert status(read("scoreboard.html"), "It ends once") == "met"


def test_a_plugin_without_a_record_is_shown_as_not_measured(read):
    assert status(read("scoreboard.html"), "The first press wins") == "not measured"


def edited(tmp_path, name, edit):
    """The result of each gate on a copy of this project's docs, before and after one page is edited."""
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    for file in ("README.md", "pyproject.toml"):
        shutil.copy(ROOT / file, tmp_path)
    registry = installed()
    before = gates(registry, tmp_path, name)
    assert before.exit_code == 0, before.output
    edit()
    return gates(registry, tmp_path, name)


def test_a_hand_edit_of_the_scoreboard_fails_gates(tmp_path):
    page = tmp_path / "docs/scoreboard.md"
    after = edited(
        tmp_path, "fresh", lambda: page.write_bytes(page.read_bytes().replace(b"met |", b"superb |", 1))
    )
    assert after.exit_code == 1
    assert re.search(r"scoreboard.md:\d+\n  fresh: ", after.output)


def test_a_hand_edit_of_a_published_figure_fails_gates(tmp_path):
    def flatter():
        for page in tmp_path.rglob("*.md"):
            text = page.read_text(encoding="utf-8")
            page.write_text(COPY.sub(r"<!--figure \1-->0 ms<!--/-->", text), encoding="utf-8")

    after = edited(tmp_path, "figures", flatter)
    assert after.exit_code == 1
    assert "reads “0 ms”, and its record says" in after.output
