import json
import signal
import socket
import subprocess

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
    refused = CliRunner().invoke(group(registry_with(instruments=["junk"])), ["plugins"])
    assert refused.exit_code == 1
    assert "投票" in refused.stdout
    assert "plugin stranger" in refused.stderr
