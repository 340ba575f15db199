"""Tablehost as it is installed by someone with no checkout. Nothing here needs a network."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.support.phones import Phone, chromium
from tests.support.serving import ProcessServer

ROOT = Path(__file__).resolve().parents[1]
ENV = {
    name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "TABLEHOST", "GIT_"))
}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENV, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def repository(folder):
    """The working tree, as a repository in which it has all been committed."""
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *step, cwd=folder)
    return folder


def environment(folder):
    """A new venv that borrows this one's packages, except Tablehost. Returns its folder of commands."""
    venv.create(folder, symlinks=True)
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    ours = {file.parts[0] for file in distribution("tablehost").files}
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if entry.name not in ours:
            Path(paths["purelib"], entry.name).symlink_to(entry)
    scripts = Path(paths["scripts"])
    found = "from importlib.util import find_spec; print(find_spec('tablehost'), find_spec('tablehost_site'))"
    assert run(scripts / "python", "-c", found, cwd=folder).split() == ["None", "None"]
    return scripts


def install(scripts, *what, cwd):
    offline = ["--no-build-isolation", "--no-index", "--disable-pip-version-check"]
    run(scripts / "python", "-m", "pip", "install", *offline, *what, cwd=cwd)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_serves_a_room_and_builds_the_docs(tmp_path, route):
    source = repository(tmp_path / "source")
    scripts = environment(tmp_path / "venv")
    if route == "wheel":
        # With no flag this builds the sdist, and the wheel from that.
        run(sys.executable, "-m", "build", "--no-isolation", cwd=source)
        [package] = source.glob("dist/*.whl")
    else:
        package = f"git+{source.as_uri()}"
    install(scripts, "--no-deps", package, cwd=tmp_path)
    shutil.rmtree(source)
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()

    check_room(scripts, elsewhere)
    if route == "wheel":
        start_a_plugin(scripts, elsewhere)
    else:
        start_a_cartridge(scripts, elsewhere)
    run(scripts / "tablehost", "docs", "build", cwd=elsewhere)
    docs = elsewhere / "tablehost-docs"
    for page in ("index", "hosting", "instruments/vote", "cartridges/undercover", "stages/speech"):
        assert (docs / f"{page}.html").is_file()
        assert (docs / f"zh/{page}.html").is_file()
    assert (docs / "assets/tablehost.css").is_file()
    assert "Passed: canon" in run(scripts / "gates", cwd=elsewhere)
    if route == "wheel":
        assert "You guess once" in (docs / "instruments/lucky_number.html").read_text("utf-8")
        assert "每人只猜一次" in (docs / "zh/instruments/lucky_number.html").read_text("utf-8")
        play_the_plugin(scripts, elsewhere)
    else:
        assert "seals a number" in (docs / "cartridges/low_ball.html").read_text("utf-8")


def start_a_plugin(scripts, folder):
    """Write a project, and follow the steps that are printed."""
    printed = run(scripts / "tablehost", "new", "instrument", "lucky_number", cwd=folder)
    installing, testing, serving = (shlex.split(line) for line in printed.splitlines() if line[:1] == " ")
    assert installing[:4] == [str(scripts / "python"), "-m", "pip", "install"]
    install(scripts, *installing[4:], cwd=folder)
    assert "1 passed" in run(*testing, cwd=folder)
    assert serving == [str(scripts / "tablehost"), "serve"]
    listing = json.loads(run(scripts / "tablehost", "plugins", "--json", cwd=folder))
    assert {i["id"]: i["package"] for i in listing["instruments"]}["lucky_number"] == "tablehost-lucky-number"


def start_a_cartridge(scripts, folder):
    printed = run(scripts / "tablehost", "new", "cartridge", "low_ball", cwd=folder)
    installing, testing, _ = (shlex.split(line) for line in printed.splitlines() if line[:1] == " ")
    install(scripts, *installing[4:], cwd=folder)
    assert "1 passed" in run(*testing, cwd=folder)


def play_the_plugin(scripts, folder):
    with (
        chromium() as browser,
        ProcessServer(folder / "plugin.db", env=ENV, command=scripts / "tablehost") as server,
    ):
        ann, bo = Phone(browser, server.url), Phone(browser, server.url, "zh")
        for phone, seat in zip((ann, bo), server.party("Ann", "Bo"), strict=True):
            phone.sit(seat)
        sheet = ann.sheet("lucky_number")
        sheet.get_by_label("From 1 up to").fill("2")
        ann.tap("Put it on the table", sheet)
        ann.table.get_by_label("Your guess").fill("3")
        ann.tap("Lock it in")
        expect(ann.table.locator(".refusal")).to_have_text("Guess from 1 to 2.")
        ann.table.get_by_label("Your guess").fill("1")
        ann.tap("Lock it in")
        expect(ann.table.locator(".facts > *")).to_have_text(["From 1 up to", "2", "Your guess", "1"])
        expect(bo.table.locator(".facts > *")).to_have_text(["从 1 猜到", "2"])
        bo.table.get_by_label("你猜的数").fill("2")
        bo.tap("就猜它")
        for phone, end in (
            (ann, "The number (1 Nearest Ann|2 Nearest Bo)"),
            (bo, "答案 (1 最接近 Ann|2 最接近 Bo)"),
        ):
            expect(phone.stream.locator(".card__face")).to_have_text(re.compile(end.replace(" ", r"\s+")))
            assert phone.faults == phone.overflowing() == []


def check_room(scripts, folder):
    command = [scripts / "tablehost", "serve", "--port", "0", "--db", "rooms.db"]
    with subprocess.Popen(command, cwd=folder, env=ENV, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(
                m[0] for line in server.stdout if (m := re.search(r"http://127\.0\.0\.1:\d+", line))
            )
            body = json.dumps({"name": "Mei"}).encode()
            with urlopen(Request(f"{address}/api/rooms", body, {"Content-Type": "application/json"})) as made:
                assert made.status == 201
                seat = json.load(made)
            url = f"{address}/r/{seat['room']}"
            with urlopen(Request(url, headers={"Authorization": f"Bearer {seat['token']}"})) as page:
                html = page.read().decode()
            assets = re.findall(r'<(?:link|script)[^>]*? (?:href|src)="(/[^"]+)"', html)
            assert any(".css" in asset for asset in assets)
            assert any(".js" in asset for asset in assets)
            for asset in assets:
                with urlopen(urljoin(url, asset)) as loaded:
                    assert loaded.read(), asset
        finally:
            server.terminate()
