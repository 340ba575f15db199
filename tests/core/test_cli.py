import json
import signal
import socket
import subprocess
import tomllib

import click
import pytest
from click.testing import CliRunner

from tablehost.cli import group
from tests.support.plugins import registry_with
from tests.support.serving import TABLEHOST, ProcessServer


def failure_of(*arguments):
    done = subprocess.run(
        [TABLEHOST, "serve", *map(str, arguments)], capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in failure_of("--port", port, "--db", tmp_path / "rooms.db")


@pytest.mark.parametrize("db", ["notes.txt/rooms.db", "notes.txt", "."])
def test_a_database_that_cannot_be_used_gets_one_line(tmp_path, db):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    assert "as the database" in failure_of("--port", 0, "--db", tmp_path / db)
    assert (tmp_path / "notes.txt").read_text() == "Not a database. " * 100


def test_a_database_has_one_server_which_stops_cleanly(tmp_path):
    with ProcessServer(tmp_path / "rooms.db") as server, server.found().socket():
        assert "Another Tablehost" in failure_of("--port", 0, "--db", tmp_path / "rooms.db")
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(20) == 0
        assert "--lan" in server.process.stdout.read()


def test_plugins_lists_what_is_loaded_and_what_was_refused(registry):
    listing = json.loads(CliRunner().invoke(group(registry), ["plugins", "--json"]).output)
    assert {"deal", "vote", "board", "clock"} <= {item["id"] for item in listing["instruments"]}
    assert "undercover" in {item["id"] for item in listing["cartridges"]}
    kinds = ("instruments", "cartridges", "personas", "stages")
    assert [{item["package"] for item in listing[kind]} for kind in kinds] == [{"tablehost"}] * 4
    refused = CliRunner().invoke(group(registry_with(instruments=["junk"])), ["plugins"])
    assert refused.exit_code == 1
    assert "投票" in refused.stdout
    assert "plugin stranger" in refused.stderr


@pytest.fixture
def new(registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(group(registry), ["new", "instrument", *words])


def test_a_new_project_is_short_and_never_asks_an_index_for_tablehost(new, tmp_path):
    assert "./buzzer[test]" in new("buzzer").stdout
    [source] = (tmp_path / "buzzer/tablehost_buzzer").iterdir()
    assert len(source.read_text("utf-8").splitlines()) < 80
    settings = tomllib.loads((tmp_path / "buzzer/pyproject.toml").read_text("utf-8"))
    project = settings["project"]
    needs = settings["build-system"]["requires"] + project["dependencies"]
    assert "tablehost" not in str([needs, project["optional-dependencies"]]).lower()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["hot seat"], "spaces. Try `hot_seat`"),
        (["Hot", "Seat"], "spaces. Try `hot_seat`"),
        (["Buzzer"], "capitals. Try `buzzer`"),
        (["hot-seat"], "has “-”"),
        (["../up"], "has “.”"),
        (["抢答"], "has “抢”"),
        (["8ball"], "start with a letter"),
        ([""], "start with a letter"),
        (["buzzer_"], "between two words"),
        (["a" * 41], "too long"),
        (["class"], "Python keyword"),
        (["vote"], "already means Vote"),
        (["poll"], "already means Vote"),
        (["undercover"], "already means Undercover"),
        (["site"], "`tablehost_site` is already installed"),
    ],
)
def test_a_bad_name_gets_its_cause_and_nothing_is_written(new, tmp_path, words, cause):
    refused = new(*words)
    assert refused.exit_code == 1
    assert cause in refused.stderr
    assert list(tmp_path.iterdir()) == []


def test_an_existing_folder_is_left_alone(new, tmp_path):
    (tmp_path / "buzzer").mkdir()
    (tmp_path / "buzzer/README.md").write_text("Mine")
    assert "./buzzer already exists" in new("buzzer").stderr
    assert [path.read_text() for path in (tmp_path / "buzzer").iterdir()] == ["Mine"]


def test_a_plugin_adds_a_kind_to_new():
    puzzle = click.Command("new puzzle", callback=click.pass_obj(lambda r: click.echo(list(r.instruments))))
    cli = group(registry_with(commands=[puzzle]))
    assert "vote" in CliRunner().invoke(cli, ["new", "puzzle"]).stdout
    assert {"instrument", "puzzle"} <= set(CliRunner().invoke(cli, ["new", "--help"]).stdout.split())
