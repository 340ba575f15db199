import re
import socket
import subprocess
import sys
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit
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


def test_every_link_and_asset_is_in_the_site(site):
    followed = 0
    for page in site.rglob("*.html"):
        for tag, link in re.findall(r'<(\w+)[^>]*? (?:href|src)="([^"]*)"', read(page)):
            url = urlsplit(unescape(link))
            if url.scheme or url.netloc:
                assert tag == "a", f"{page} loads {link}"
            elif url.path:
                base = site if url.path.startswith("/") else page.parent
                assert (base / unquote(url.path).lstrip("/")).exists(), f"{page} links to {link}"
                followed += 1
    assert followed > 100


def test_the_manual_follows_the_home_page_and_english_stands_in_for_chinese(tmp_path):
    pages = {
        "index.md": "\ufeff# Home\r\n\r\n[Z](zebra.md), [M](moose.md)",
        "ant.md": "# Ant",
        "moose.md": "# Moose\n\nAntlers.",
        "zebra.md": "# Zebra\n\nStripes.",
        "zh/zebra.md": "# 斑马\n\n条纹。[驼鹿](../moose.md)",
    }
    out = tmp_path / "out"
    build(alone(Buzzer(name=Text("<i>Buzzer</i>"))), out, docs=manual(tmp_path / "docs", pages))
    home = read(out / "index.html")
    menu = re.findall(r'href="(\w+)\.html" class="md-nav__link"', home)
    assert menu == ["zebra", "moose", "ant"]
    assert "<i>" not in home + read(out / "instruments/buzzer.html")
    assert "条纹" in read(out / "zh/zebra.html")
    assert "暂无中文版" not in read(out / "zh/zebra.html")
    assert "Antlers." in read(out / "zh/moose.html")
    assert "暂无中文版" in read(out / "zh/moose.html")
    assert not (out / "zh/zh").exists()


@pytest.mark.parametrize("link", ["nowhere.md", "reference/limits.md#nowhere"])
def test_a_broken_link_fails_the_build_and_keeps_the_last_site(tmp_path, capsys, link):
    out = manual(tmp_path / "out", {".tablehost-docs": "", "index.html": "the last site"})
    with pytest.raises(Unbuildable):
        build(alone(), out, docs=manual(tmp_path / "docs", {"index.md": f"# Home\n\n[Go]({link})"}))
    assert link in capsys.readouterr().err
    assert read(out / "index.html") == "the last site"


def test_a_new_build_drops_the_pages_of_a_plugin_that_is_gone(tmp_path):
    out = manual(tmp_path / "out", {".tablehost-docs": "", "instruments/buzzer.html": "stale"})
    build(alone(), out, docs=manual(tmp_path / "docs", {"index.md": "# Home"}))
    assert (out / "index.html").exists()
    assert not (out / "instruments").exists()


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


def test_serve_answers_at_the_address_that_it_prints():
    command = [Path(sys.executable).with_name("tablehost"), "docs", "serve", "--port", "0"]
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
