import re
import socket
import subprocess
import sys
from html import unescape
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from tablehost import Text, load_registry
from tablehost.cli import group
from tablehost_site.build import build
from tablehost_site.pages import Unbuildable
from tests.site.quiz import Buzzer, alone, plugin


def read(path):
    return path.read_text(encoding="utf-8")


def manual(folder, pages):
    for name, text in pages.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def docs(*args, registry=None):
    return CliRunner().invoke(group(registry or load_registry()), ["docs", *map(str, args)])


def test_a_strangers_plugin_has_its_page_in_both_languages(site):
    assert "The first press wins." in read(site / "instruments/buzzer.html")
    assert "先按者胜。" in read(site / "zh/instruments/buzzer.html")
    assert '<html lang="zh"' in read(site / "zh/index.html")


def test_the_command_reference_has_the_cores_commands_and_the_plugins(site):
    page = unescape(read(site / "reference/commands.html"))
    for part in ("tablehost serve", "--lan", "tablehost docs build", "--out DIR"):
        assert part in page


def test_a_generated_page_has_the_same_anchors_in_both_languages(site):
    for page in site.glob("*/*.html"):
        if page.parent.name != "zh":
            en, zh = (
                re.findall(r'<h[23] id="([^"]+)', read(root / page.relative_to(site)))
                for root in (site, site / "zh")
            )
            assert en == zh, page
    assert '<h2 id="dials">可调规则' in read(site / "zh/cartridges/werewolf.html")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A small manual and many buzzers, built over an older site."""
    pages = {
        "index.md": "\ufeff# Home\r\n\r\n[Z](zebra.md), [M](moose.md)",
        "ant.md": "# Ant\n\nIn <!--figure ant.run-->540 ms<!--/-->. Write `<!--/-->`.",
        "moose.md": "# Moose\n\nAntlers. [Z](zebra.md#the-coat)",
        "zebra.md": "# Zebra\n\n## The coat\n\nStripes.",
        "zh/zebra.md": "# 斑马\n\n## 毛色\n\n条纹。[驼鹿](../moose.md) [毛色](#毛色)",
        "records/notes.md": "# Notes",
        "records/evidence.json": "{}",
    }
    folder = tmp_path_factory.mktemp("small")
    out = manual(folder / "out", {".tablehost-docs": "", "instruments/gone.html": "stale"})
    crowd = (Buzzer(id=f"gong{n}", name=Text(f"Gong {n}")) for n in range(23))
    odd = Buzzer(name=Text("<i>Buzzer</i>")), Buzzer(id="index", name=Text("Finger"))
    build(alone(*odd, *crowd), out, docs=manual(folder / "docs", pages))
    return out


def test_the_manual_follows_the_home_page_and_english_stands_in_for_chinese(small):
    home = read(small / "index.html")
    assert re.findall(r'href="(\w+)\.html" class="md-nav__link"', home) == ["zebra", "moose", "ant"]
    assert "<i>" not in home + read(small / "instruments/buzzer.html")
    assert '<h2 id="the-coat">毛色' in read(small / "zh/zebra.html")
    assert "暂无中文版" not in read(small / "zh/zebra.html")
    assert "Antlers." in read(small / "zh/moose.html")
    assert "暂无中文版" in read(small / "zh/moose.html")
    assert not (small / "zh/zh").exists()


def test_records_are_not_published_and_a_figure_is_only_its_text(small):
    assert not list(small.rglob("records"))
    assert "In 540 ms. Write <code>&lt;!--/--&gt;</code>." in read(small / "ant.html")


def test_a_crowd_of_plugins_is_listed_once_and_not_on_every_page(small):
    assert "gong7.html" not in read(small / "instruments/buzzer.html")
    assert "gong7.html" in read(small / "instruments/index.html")
    assert "Finger" in read(small / "instruments/index-.html")


def test_a_new_build_drops_the_pages_of_a_plugin_that_is_gone(small):
    assert not (small / "instruments/gone.html").exists()


@pytest.mark.parametrize("link", ["nowhere.md", "reference/limits.md#nowhere"])
def test_a_broken_link_fails_the_build_and_keeps_the_last_site(tmp_path, capsys, link):
    out = manual(tmp_path / "out", {".tablehost-docs": "", "index.html": "the last site"})
    with pytest.raises(Unbuildable):
        build(alone(), out, docs=manual(tmp_path / "docs", {"index.md": f"# Home\n\n[Go]({link})"}))
    assert link in capsys.readouterr().err
    assert read(out / "index.html") == "the last site"


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    result = docs("build", "--out", manual(tmp_path, {"thesis.txt": "mine"}))
    assert result.exit_code == 1
    assert "holds other files" in result.output
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_faulty_plugin_fails_the_command_by_name(tmp_path):
    result = docs("build", "--out", tmp_path, registry=load_registry({"quiz": plugin(Buzzer(stages={}))}))
    assert result.exit_code == 1
    assert "plugin quiz: instrument `buzzer`: `stages` must" in result.output
    assert not any(tmp_path.iterdir())


def test_serving_on_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = docs("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    assert "Choose another with --port" in line


def test_serve_answers_at_the_address_that_it_prints(site):
    # The shared build stands in for a second one.
    script = (
        "import shutil, tablehost.cli, tablehost_site.command as docs;"
        f"docs._build = lambda _, out: shutil.copytree({str(site)!r}, out, dirs_exist_ok=True);"
        "tablehost.cli.main()"
    )
    command = [sys.executable, "-c", script, "docs", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with urlopen(f"{address}zh/reference/glossary.html") as page:
                assert "术语表" in page.read().decode()
        finally:
            server.terminate()


def test_loading_the_plugins_does_not_import_mkdocs():
    script = "import sys, tablehost; assert 'docs' in tablehost.load_registry().commands; print(*sys.modules)"
    assert "mkdocs" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()
