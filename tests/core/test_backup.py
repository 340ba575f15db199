"""`tablehost backup`."""

import shlex
import sqlite3
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from click.testing import CliRunner

from tablehost.cli.backup import backup
from tests.support.postgres import binaries
from tests.support.serving import Client, ThreadServer


def run(file, db):
    return CliRunner().invoke(backup, [str(file), "--db", str(db)])


@pytest.fixture
def restore(registry):
    started = []

    def start(file, *clients):
        started.append(ThreadServer(registry, file))
        return [Client(started[-1], client.room, client.seat, client.token) for client in clients]

    yield start
    for server in started:
        server.stop()


def test_a_server_starts_from_a_backup_taken_during_play(serve, restore, tmp_path):
    server, file = serve(moves_per_second=10_000), tmp_path / "备份 #1?%20.db"
    ann, said, going, done = server.found(), [], Event(), Event()

    def talk():
        while not done.is_set():
            ann.do("say", text=str(len(said)))
            said.append(str(len(said)))
            going.set()

    with ThreadPoolExecutor() as pool:
        talking = pool.submit(talk)
        going.wait(10)
        acknowledged = len(said)
        result = run(file, server.path)
        done.set()
        talking.result()
    assert "checked 1 room" in result.output
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    (again,) = restore(file, ann)
    kept = [int(line["text"]) for line in again.view()["stream"] if line["kind"] == "say"]
    assert kept == list(range(kept[0], kept[-1] + 1))
    assert kept[-1] >= acknowledged - 1
    again.do("say", text="still here")


def test_a_backup_names_no_author_of_an_anonymous_pick(server, restore, tmp_path):
    ann, bo, _ = server.party("Ann", "Bo", "Cy")
    ann.do("arm", kind="vote", knobs={"options": ["keep", "sack"], "anon": True})
    bo.do("touch", target="vote#1", action="pick", options=["sack"])
    authored = b'{"seat":"%s","value":' % bo.seat.encode()
    assert any(authored in path.read_bytes() for path in tmp_path.iterdir())
    assert "left out (1)" in run(tmp_path / "copy", server.path).output
    assert authored not in (tmp_path / "copy").read_bytes()
    assert bo.card("vote#1")["awaited"] == 2
    (again,) = restore(tmp_path / "copy", bo)
    assert again.card("vote#1")["awaited"] == 3
    again.do("touch", target="vote#1", action="pick", options=["keep"])


@pytest.mark.parametrize(
    ("file", "db", "cause"),
    [
        ("notes", "rooms0.db", "never overwrites"),
        ("rooms0.db", "rooms0.db", "never overwrites"),
        ("nowhere/copy", "rooms0.db", "No such file"),
        ("copy", "missing.db", "no database"),
        ("copy", "notes", "not a database"),
        ("copy", "other.db", "another program's"),
        ("copy", "damaged.db", "malformed"),
        ("copy", "postgresql://ann:hunter2@/rooms", "pg_dump"),
    ],
)
def test_a_backup_that_fails_says_why_and_changes_nothing(server, tmp_path, monkeypatch, file, db, cause):
    monkeypatch.chdir(tmp_path)
    server.found()
    (tmp_path / "notes").write_text("Some notes. " * 50)
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE t (x)")
    run("damaged.db", server.path)
    whole = (tmp_path / "damaged.db").read_bytes()
    (tmp_path / "damaged.db").write_bytes(whole[:4096].ljust(len(whole), b"\xff"))
    before = {path: path.stat().st_size for path in tmp_path.iterdir()}
    result = run(file, db)
    assert result.exit_code == 1
    assert cause in result.output
    assert "hunter2" not in result.output
    assert {path: path.stat().st_size for path in tmp_path.iterdir()} == before


BALLOT = {"id": "v1", "do": "touch", "target": "vote#1", "action": "pick", "options": ["sack"]}


def voter(server):
    ann, bo, _ = server.party("Ann", "Bo", "Cy")
    ann.do("arm", kind="vote", knobs={"options": ["keep", "sack"], "anon": True})
    assert bo.post(BALLOT).json["ok"]
    return bo


def test_after_a_restore_a_resent_ballot_counts_and_other_rooms_double_nothing(server, restore, tmp_path):
    bo, di, hello = voter(server), server.found(), {"id": "s1", "do": "say", "text": "hello"}
    di.post(hello)
    run(tmp_path / "copy", server.path)
    bo, di = restore(tmp_path / "copy", bo, di)
    assert bo.post(BALLOT).json["ok"]
    assert bo.card("vote#1")["awaited"] == 2
    assert di.post(hello).json["ok"]
    assert [line["text"] for line in di.view()["stream"] if line["kind"] == "say"] == ["hello"]


def test_a_resent_ballot_counts_after_the_advised_dump(serve, postgres, postgres_url, tmp_path):
    bo, dump, url = voter(serve(db=postgres_url)), tmp_path / "dump", postgres.database()
    program, *options, _, _ = shlex.split(run(dump, postgres_url).output.splitlines()[1])
    subprocess.run([binaries() / program, *options, f"--file={dump}", postgres_url], check=True)
    subprocess.run([binaries() / "pg_restore", "-d", url, dump], check=True)
    bo = Client(serve(db=url), bo.room, bo.seat, bo.token)
    assert bo.card("vote#1")["awaited"] == 3
    assert bo.post(BALLOT).json["ok"]
    assert bo.card("vote#1")["awaited"] == 2
