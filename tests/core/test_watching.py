"""What the operator sees of a running server: its metrics and its log."""

import json
import logging
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from queue import Queue

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websocket import WebSocketConnectionClosedException

from tablehost import Usage, limits
from tablehost.ledger.opening import open_postgres
from tablehost.ledger.rows import founding
from tablehost.ledger.sqlite import SQLiteLedger
from tablehost.room.state import empty_room
from tests.support.minds import puppets
from tests.support.serving import TABLEHOST, ProcessServer, Reachable


def scrape(server):
    families = text_string_to_metric_families(server.request("GET", "/metrics").text)
    return {
        ":".join((s.name.removeprefix("tablehost_"), *s.labels.values())): s.value
        for family in families
        for s in family.samples
    }


def test_metrics_count_what_happened_and_name_no_room(serve):
    chairs = Queue()
    server = serve(puppets(chairs.put))
    ann = server.found()
    before = scrape(server)
    with ann.socket() as socket:
        socket.send({"do": "say", "text": "hello"})
        socket.answer()
        ann.do("invite", persona="pip")
        ann.post({"do": "dance"})
        chairs.get(timeout=10).remember(spent={"act": Usage(2, 40, 6, 1.0)})
        after = scrape(server)
    grown = {
        "moves_total:ok": 2,
        "moves_total:refused": 1,
        "moves_total:not_saved": 0,
        "commit_seconds_count": 3,
        "commit_writes_sum": 3,
        "connections": 1,
        "model_calls_total": 2,
        "model_tokens_total:in": 40,
        "model_tokens_total:out": 6,
    }
    assert {name: after[name] - before[name] for name in grown} == grown
    assert after["open_rooms"] == 1
    assert ann.room not in "".join(after)


def test_metrics_are_the_operators_even_on_an_open_server(serve):
    server = serve(open=True, url="https://games.example.org")
    tokens = (None, server.found().token, server.settings.operator_key)
    assert [server.request("GET", "/metrics", token=token).status for token in tokens] == [403, 403, 200]


def test_a_dropped_client_is_logged_and_counted(server, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "tablehost")
    ann, before = server.found(), scrape(server)["dropped_clients_total"]
    monkeypatch.setattr(limits, "BACKLOG", replace(limits.BACKLOG, most=-(10**9)))
    with pytest.raises((WebSocketConnectionClosedException, ConnectionError)), ann.socket() as socket:
        socket.next()
    assert "client_dropped" in [getattr(record, "event", None) for record in caplog.records]
    assert scrape(server)["dropped_clients_total"] > before


def test_the_json_log_tells_a_servers_life_and_no_secret(tmp_path):
    path = tmp_path / "rooms.db"
    with closing(SQLiteLedger(path)) as ledger:
        ages = {"BBBBBBBB": 31, "CCCCCCCC": 29}
        ledger.commit([founding(empty_room(code, "en"), time.time() - ages[code] * 86_400) for code in ages])
    options = ["--db", path, "--port", "0", "--log-format", "json", "--keep-days", "30"]
    command = [TABLEHOST, "serve", *options, "--url", "https://games.example.org", "--open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            lines = [process.stderr.readline() for _ in range(2)]
            server = Reachable()
            server.url = f"http://127.0.0.1:{json.loads(lines[0])['port']}"
            joined = [server.request("POST", f"/api/rooms/{code}/seats", {"name": "Bo"}) for code in ages]
            assert [reply.status for reply in joined] == [404, 201]
            ann = server.found()
            with closing(sqlite3.connect(path, isolation_level=None)) as db:
                db.execute("CREATE TRIGGER full BEFORE INSERT ON turns BEGIN SELECT RAISE(ABORT, 'x'); END")
                assert ann.post({"do": "say", "text": "zebra"}).json["code"] == "not_saved"
                db.execute("DROP TRIGGER full")
                ann.do("say", text="zebra")
                db.execute("INSERT INTO snapshots VALUES ('DDDDDDDD', 0, 'zebra')")
                assert server.request("GET", "/api/rooms/DDDDDDDD").status == 500
        finally:
            process.terminate()
        lines += process.stderr.readlines()
        printed = process.stdout.read() + "".join(lines)
    events = ["started", "rooms_erased", "store_trouble", "store_recovered", "code_failed", "stopped"]
    assert [json.loads(line)["event"] for line in lines] == events
    key = (tmp_path / "rooms.db.key").read_text().strip()
    assert not [word for word in (key, ann.room, ann.token, "zebra", "DDDDDDDD", *ages) if word in printed]


def test_a_server_on_postgresql_takes_the_stores_key_and_prints_no_password(postgres_url):
    url = postgres_url.replace("@", ":hunter2@")
    with closing(open_postgres(url)) as other:
        key = other.operator_key("the-first-servers-key")
    with ProcessServer(url, "--url", "https://games.example.org") as server:
        assert server.request("GET", "/metrics", token=key).status == 200
        assert (
            server.process.stdout.readline() == f"Rooms are kept in {url.replace('tablehost:hunter2@', '')}\n"
        )


def test_an_uncaught_error_is_logged_without_its_message():
    script = """
import gevent, threading
from tablehost.cli.logs import start_log
start_log("json")
gevent.spawn(int, "zebra").join()
threading.Thread(target=int, args=["zebra"]).start()
"""
    log = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr
    assert [json.loads(line)["error"] for line in log.splitlines()] == ["ValueError"] * 2
    assert "zebra" not in log


@pytest.mark.parametrize("form", ["text", "json"])
def test_an_uncaught_error_is_logged_with_its_stack(form):
    script = f"""import gevent
from tablehost.cli.logs import start_log
start_log("{form}")
def inner(word): int(word)
def outer(): inner("zebra")
gevent.spawn(outer).join()
"""
    log = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr
    stack = json.loads(log)["stack"] if form == "json" else [line.strip() for line in log.splitlines()]
    assert stack[-2:] == ["<string>:5 in outer", "<string>:4 in inner"]
    assert "zebra" not in log


def test_a_postgresql_outage_is_counted_and_its_end_logged(serve, postgres, postgres_url, monkeypatch):
    monkeypatch.setattr("tablehost.live.rooms._TROUBLE_SECONDS", 0)
    server, events = serve(db=postgres_url), Queue()
    ann, before = server.found(), scrape(server)["moves_total:not_saved"]
    listener = logging.Handler()
    listener.emit = lambda record: events.put(getattr(record, "event", None))
    monkeypatch.setattr(logging.getLogger("tablehost"), "handlers", [listener])
    postgres.stop()
    try:
        assert ann.post({"do": "say", "text": "hello"}).json["code"] == "not_saved"
        assert ann.get().status == 503
        assert scrape(server)["moves_total:not_saved"] == before + 1
        assert events.get(timeout=10) == "store_trouble"
    finally:
        postgres.start()
    assert "store_recovered" in iter(lambda: events.get(timeout=10), None)
