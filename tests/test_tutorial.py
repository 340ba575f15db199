"""docs/instruments.md, followed as it is written."""

import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from tablehost import Change, Instrument, Rehearsal, Scene, Setup, load_registry
from tablehost.cli import group
from tablehost.testing import Breach
from tablehost.web.render import Renderer

PAGE = (Path(__file__).parents[1] / "docs/instruments.md").read_text("utf-8")
FENCES = [token for token in MarkdownIt().parse(PAGE) if token.type == "fence"]
FILES = [(*re.fullmatch(r'(\w+) title="(.+)"', f.info).groups(), f.content) for f in FENCES[1:]]


@pytest.fixture
def project(registry, tmp_path, monkeypatch):
    """The finished project, found through an entry point as if pip had installed it."""
    monkeypatch.chdir(tmp_path)
    _, *words = shlex.split(FENCES[0].content.splitlines()[0])
    assert CliRunner().invoke(group(registry), words).exit_code == 0
    folder = tmp_path / "auction"
    for language, path, code in FILES:
        if language != "diff":
            (folder / path).write_text(code, "utf-8")
    (info := folder / "tablehost_auction-0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: tablehost-auction\nVersion: 0\n")
    (info / "entry_points.txt").write_text("[tablehost]\nauction = tablehost_auction\n")
    monkeypatch.syspath_prepend(folder)
    yield folder
    sys.modules.pop("tablehost_auction", None)


def run_tests(file):
    [test] = (value for name, value in runpy.run_path(str(file)).items() if name.startswith("test_"))
    test()


def test_the_finished_project_passes_its_tests(project):
    run_tests(project / "tests/test_auction.py")
    run_tests(project / "tests/test_tie.py")


def test_the_kit_catches_the_leak(project):
    [(path, diff)] = [(project / path, code) for language, path, code in FILES if language == "diff"]
    old, new = (line[1:] for line in diff.splitlines())
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(Breach) as breach:
        run_tests(project / "tests/test_auction.py")
    assert list(breach.value.broken) == ["leak"]


def test_the_template_covers_a_bid_and_names_the_buyer(project):
    room = Rehearsal(load_registry(), ["Ann", "Bo"])
    renderer = Renderer(room.registry)

    def drawn(seat, lang):
        view = room.view(seat)
        return renderer.card(view.cards[0], view.names, lang)

    room.send("s1", {"do": "arm", "kind": "auction", "knobs": {"lot": "Tea"}})
    for seat, amount in (("s1", 0), ("s2", 731)):
        room.send(seat, {"do": "touch", "target": "auction#1", "action": "bid", "amount": amount})
    assert 'secret__face">731<' in drawn("s2", "en")
    assert "731" not in drawn("s1", "en")
    room.send("s1", {"do": "reveal", "target": "auction#1"})
    assert "Sold to Bo for 731" in drawn("s1", "en")
    assert "Bo 以 731 拍得" in drawn("s1", "zh")
    assert ".auction__lot" in renderer.stylesheet()


def test_the_reference_names_all_that_an_author_can_set():
    names = {*vars(Instrument), *Scene.__struct_fields__, *Setup.__struct_fields__, *Change.__struct_fields__}
    reference = PAGE.partition("## Reference")[2]
    public = {name for name in names if not name.startswith("_")} - {"types", "result_type", "gaps"}
    assert public - set(re.findall(r"`(\w+)", reference)) == set()
