"""What is stored, what never is, and what survives."""

import logging
import sqlite3
import stat
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import pytest

from tablehost import limits, load_registry
from tablehost.ledger.rows import LedgerError
from tests.support.plugins import Buzzer, registry_with
from tests.support.postgres import Postgres

SNAPSHOT_EVERY = 12


@pytest.fixture(params=["sqlite", "postgres"])
def serve(request, serve, monkeypatch):
    """Every test here runs on both stores, and reaches a snapshot in a few moves."""
    monkeypatch.setattr("tablehost.ledger.rows.SNAPSHOT_EVERY", SNAPSHOT_EVERY)
    return serve if request.param == "sqlite" else partial(serve, db=request.getfixturevalue("postgres_url"))


sqlite_only = pytest.mark.parametrize("serve", ["sqlite"], indirect=True)


def sql(server, sqlite, postgres=None):
    if server.ledger.shared:
        return Postgres.sql(server.path, postgres or sqlite)
    with closing(sqlite3.connect(server.path, isolation_level=None)) as db:
        return db.execute(sqlite).fetchall()


def stored_bytes(server):
    """All of SQLite's files. Of PostgreSQL, the database's files but not the write-ahead log."""
    if server.ledger.shared:
        sql(server, "ANALYZE held; CHECKPOINT")
        [(folder,)] = sql(server, "SELECT setting FROM pg_settings WHERE name = 'data_directory'")
        [(oid,)] = sql(server, "SELECT oid FROM pg_database WHERE datname = current_database()")
        stored = []
        for path in Path(folder, "base", str(oid)).iterdir():
            with suppress(FileNotFoundError):
                stored.append(path.read_bytes())
        return b"".join(stored)
    return b"".join(path.read_bytes() for path in server.path.parent.glob(f"{server.path.name}*"))


def test_a_restart_gives_every_seat_the_view_that_it_had(serve):
    server = serve(moves_per_second=1000)
    seats = ann, bo, _ = server.party("Ann", "Bo", "Cy")
    ann.do("arm", kind="deal", knobs={"deck": ["x", "y", "z"]})
    ann.do("arm", kind="vote", knobs={"options": ["A", "B"], "anon": True})
    bo.do("touch", target="vote#1", action="pick", options=["B"])
    for n in range(SNAPSHOT_EVERY + 5):
        ann.do("say", text=str(n), to=[bo.seat] if n % 2 else None)
    ann.do("touch", target="vote#1", action="pick", options=["B"])
    before = [seat.view() for seat in seats]
    server.restart()
    assert [seat.view() for seat in seats] == before
    ann.do("close", target="vote#1")
    assert ann.card("vote#1")["counts"] == {"A": 0, "B": 2}


def test_a_deadline_that_fell_due_while_the_server_was_down_fires_once(server):
    ann = server.found()
    ann.do("arm", kind="clock", knobs={"seconds": 60})
    server.stop()
    server.advance(90)
    for _ in range(2):
        server.start()
        server.advance(0)
        server.stop()
    server.start()
    assert [line["card"]["handle"] for line in ann.view()["stream"] if "card" in line] == ["clock#1"]


def test_a_room_that_left_memory_comes_back(server):
    ann = server.found()
    ann.do("say", text="before")
    before = ann.view()
    server.advance(3600)
    assert ann.view() == before
    ann.do("say", text="after")


def test_no_file_ties_an_anonymous_pick_to_its_author_once_the_vote_closes(serve):
    server = serve(moves_per_second=1000)
    ann, bo, _ = server.party("Ann", "Bo", "Cy")
    ann.do("arm", kind="vote", knobs={"options": ["keep", "sack"], "anon": True})
    bo.do("touch", id="m1", target="vote#1", action="pick", options=["sack"])
    for n in range(SNAPSHOT_EVERY):
        ann.do("say", text=str(n))
    authored = b'{"seat":"%s","value":' % bo.seat.encode()
    assert authored in stored_bytes(server)
    ann.do("close", target="vote#1")
    for _ in range(100 * server.ledger.shared):
        if authored not in stored_bytes(server):
            break
        time.sleep(0.1)
    assert authored not in stored_bytes(server)


def test_deleting_a_room_leaves_no_row_of_it_and_all_of_the_others(server):
    def rows():
        tables = ["rooms", "turns", "snapshots", "lines", "held", "receipts"]
        return [len(sql(server, f"SELECT * FROM {table}")) for table in tables]

    counts = []
    for _ in range(2):
        ann, _ = server.party("Ann", "Bo")
        ann.do("arm", kind="vote", knobs={"options": ["A", "B"], "anon": True})
        ann.do("touch", id="m", target="vote#1", action="pick", options=["B"])
        counts.append(rows())
    assert all(one < two for one, two in zip(*counts, strict=True))
    assert server.request("DELETE", f"/api/rooms/{ann.room}", token=ann.token).status < 300
    assert rows() == counts[0]


def test_a_shelf_is_its_owners_and_outlives_a_restart(server):
    for at, key, source in [(1.0, "a", "old"), (2.0, "b", "二"), (3.0, "a", "new\0%s?"), (4.0, "c", "")]:
        server.ledger.shelve("ann", key, at, key.encode(), source)
    server.ledger.unshelve("ann", "c")
    server.ledger.unshelve("bo", "a\0")
    server.restart()
    assert (server.ledger.shelf("ann"), server.ledger.shelved_count()) == ([b"a", b"b"], 2)
    assert [server.ledger.shelved(owner, "a") for owner in ("ann", "bo")] == ["new\0%s?", None]
    assert server.request("GET", "/r/AB%00CD").status == 404


def test_the_store_holds_no_token(server):
    ann = server.found()
    stored = stored_bytes(server)
    assert ann.room.encode() in stored
    assert ann.token.encode() not in stored


@sqlite_only
def test_the_files_are_private(server):
    server.found()
    assert {stat.S_IMODE(path.stat().st_mode) for path in server.path.parent.glob("*.db*")} == {0o600}


def test_a_move_that_cannot_be_stored_is_refused_and_shown_to_nobody(server):
    ann, bo = server.party("Ann", "Bo")
    with bo.socket() as line:
        sql(
            server,
            "CREATE TRIGGER full BEFORE INSERT ON turns BEGIN SELECT RAISE(ABORT, 'disk full'); END",
            "ALTER TABLE turns ADD CONSTRAINT no_room CHECK (false) NOT VALID",
        )
        reply = ann.post({"id": "m", "do": "say", "text": "lost"})
        assert (reply.status, reply.json["code"]) == (503, "not_saved")
        sql(server, "DROP TRIGGER full", "ALTER TABLE turns DROP CONSTRAINT no_room")
        assert ann.post({"id": "m", "do": "say", "text": "kept"}).json["ok"]
        line.next()
        assert [said["text"] for said in line.next()["stream"]] == ["kept"]
    server.restart()
    assert [said["text"] for said in bo.view()["stream"] if said["kind"] == "say"] == ["kept"]


def test_a_store_from_a_later_version_is_left_untouched(server):
    server.stop()
    sql(server, "PRAGMA user_version = 99", "UPDATE about SET value = '99' WHERE name = 'format'")
    contents = partial(sql, server, "TABLE about") if server.ledger.shared else server.path.read_bytes
    before = contents()
    with pytest.raises(LedgerError, match="format 99"):
        server.start()
    assert contents() == before


@pytest.mark.parametrize("fail", ["touch", "stage", "store"])
def test_a_plugin_that_fails_during_a_move_leaves_the_room_as_it_was(serve, caplog, fail):
    ann = serve(registry_with(instruments=[Buzzer()])).found()
    move = {"do": "arm", "kind": "buzzer", "knobs": {"fail": fail}}
    if fail != "store":
        ann.post(move)
        move = {"do": "touch", "target": "buzzer#1", "action": "buzz"}
    before = ann.view()
    with caplog.at_level(logging.ERROR):
        assert ann.post(move).json["code"] == "plugin_failed"
    assert ann.view() == before
    assert "raised" in caplog.text
    assert "swordfish" not in caplog.text


def test_a_plugin_that_cannot_close_or_show_its_card_strands_nothing(serve):
    server = serve(registry_with(instruments=[Buzzer()]))
    ann = server.found()
    ann.do("arm", kind="buzzer", knobs={"fail": "close"})
    ann.do("arm", kind="buzzer", title="two", knobs={"fail": "show"})
    server.advance(limits.SILENCE.most)
    assert ann.card("buzzer#1")["state"] == "sealed"
    assert ann.card("buzzer#2")["unavailable"]


def test_a_room_opens_without_a_plugin_that_it_used_and_loses_nothing(serve, registry):
    extended = registry_with(instruments=[Buzzer()])
    server = serve(extended, moves_per_second=1000)
    ann, _ = server.party("Ann", "Bo")
    ann.do("arm", kind="buzzer")
    ann.do("touch", target="buzzer#1", action="buzz")
    server.registry = registry
    server.restart()
    assert ann.card("buzzer#1")["unavailable"]
    assert ann.post({"do": "touch", "target": "buzzer#1", "action": "buzz"}).json["code"] == "unavailable"
    for n in range(SNAPSHOT_EVERY):
        ann.do("say", text=str(n))
    server.registry = extended
    server.restart()
    assert ann.card("buzzer#1")["order"] == [ann.seat]


def test_a_game_outlives_a_start_without_its_plugin(server, registry):
    ann, *_ = server.party("Ann", "Bo", "Cy")
    ann.do("load", cartridge="undercover")
    ann.do("start")
    before = ann.view()["game"]
    server.registry = load_registry(installed=False)
    server.restart()
    assert ann.view()["game"]["unavailable"]
    ann.do("say", text="where did it go?", to=[ann.seat])
    server.registry = registry
    server.restart()
    assert ann.view()["game"] == before


def test_a_game_whose_plugin_stays_away_stops_at_its_deadline_with_its_secrets_hidden(server):
    ann, *_ = server.party("Ann", "Bo", "Cy")
    ann.do("load", cartridge="undercover")
    ann.do("start")
    server.registry = load_registry(installed=False)
    server.restart()
    server.advance(600)
    assert ann.view()["game"]["over"]
    assert ann.view()["cards"] == []
