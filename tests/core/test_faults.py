"""What a real server does when its surroundings fail. tests/bench/faults.py does the same at full size."""

import asyncio
import socket
import sqlite3
import sys
import threading
from contextlib import ExitStack, closing, suppress

import pytest
import websocket

from tests.support.crowd import ShellServer, all_served, audit, connected, interrupted, said_in, storm

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit, ulimit and signals")


@pytest.fixture
def served(tmp_path):
    with ShellServer(tmp_path) as server:
        yield server


def say(text):
    return {"id": text, "do": "say", "text": text}


def test_a_full_disk_refuses_moves_by_name_until_there_is_room(served):
    import resource

    ann, bo = served.found("Ann"), served.found("Bo")
    ann.do("say", text="before")
    _, hard = resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE)
    # Room for part of a page, so the write is torn.
    most = served.path.with_name("rooms.db-wal").stat().st_size + 1000
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (most, hard))
    replies = [
        ann.post(say("during")),
        bo.post(say("during")),
        served.request("POST", "/api/rooms", {"name": "Cy"}),
    ]
    assert {(reply.status, reply.json["code"]) for reply in replies} == {(503, "not_saved")}
    assert (said_in(ann), said_in(bo)) == (["before"], [])
    (line,) = served.log
    assert "Cannot write to the database" in line
    assert "disk" in line

    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (hard, hard))
    assert ann.post(say("during")).json["ok"]
    assert len(served.log) == 2
    assert "can be written again" in served.log[1]
    served.kill()
    served.start()
    assert said_in(ann) == ["before", "during"]


def test_a_locked_database_holds_up_no_read_and_refuses_moves_until_it_is_free(server, caplog):
    ann, bo = server.found("Ann"), server.found("Bo")
    bo.do("say", text="before")
    with ann.socket() as line, closing(sqlite3.connect(server.path, isolation_level=None)) as other:
        line.next()
        other.execute("BEGIN EXCLUSIVE")
        line.send(say("during"))
        assert said_in(bo) == ["before"]
        assert not caplog.messages, "the reads were answered only after the write gave up"
        assert line.next()["code"] == "not_saved"
        (logged,) = caplog.messages
        assert "locked" in logged
        other.rollback()
        line.send(say("during"))
        assert line.answer()["ok"]
    assert said_in(ann) == ["during"]
    assert len(caplog.messages) == 2


def test_a_reader_of_the_database_only_puts_off_the_erasing_of_a_deleted_room(server):
    ann, bo = server.found("Ann"), server.found("Bo")

    def on_disk():
        return any(
            b"in confidence" in file.read_bytes() for file in server.path.parent.glob(f"{server.path.name}*")
        )

    ann.do("say", text="in confidence")
    with closing(sqlite3.connect(server.path, isolation_level=None)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM turns")
        assert server.request("DELETE", f"/api/rooms/{ann.room}", token=ann.token).json["ok"]
        bo.do("say", text="during")
    assert on_disk()
    bo.do("say", text="after")
    assert not on_disk()


def test_kills_and_a_sigterm_under_load_lose_and_double_nothing(served):
    def forever(step):
        with suppress(OSError, websocket.WebSocketException):
            while True:
                step()

    def terminate():
        # A program that never waits for its answers must not keep the server from stopping.
        with served.found("Bot").socket() as line:
            threading.Thread(target=forever, args=(lambda: line.send({"do": "say", "text": "more"}),)).start()
            line.answer()
            threading.Thread(target=forever, args=(line.ws.recv,)).start()
            served.process.terminate()
            served.process.communicate(timeout=10)
        assert served.process.returncode == 0

    endings = [served.kill, terminate]
    checked = asyncio.run(interrupted(served, served.seat(2, 3), endings))
    assert checked["resent"]
    assert (checked["lost"], checked["doubled"], served.log) == (0, 0, [])


def test_more_pages_than_the_shell_allows_files_all_come_back_after_a_crash(tmp_path):
    async def evening(server):
        async with connected(server.seat(10, 5), form="html", longest_wait=0.2) as phones:
            await storm(server, phones)
            await all_served(phones)
        return audit(phones)

    with ShellServer(tmp_path, "-Sn 40") as server:
        checked = asyncio.run(evening(server))
        assert (checked["acknowledged"], checked["lost"], checked["doubled"], server.log) == (50, 0, 0, [])


def test_a_server_short_of_descriptors_says_so_and_goes_on_serving_those_it_has(tmp_path):
    with ShellServer(tmp_path, "-n 256") as server:
        ann = server.found()
        with ann.socket() as line, ExitStack() as idle:
            address = line.ws.sock.getpeername()
            for _ in range(170):
                idle.enter_context(socket.create_connection(address))
            with pytest.raises(websocket.WebSocketBadStatusException, match=r"server_full.*at most 168 conn"):
                ann.socket()
            for _ in range(100):
                idle.enter_context(socket.create_connection(address))
            line.send(say("still here"))
            assert line.answer()["ok"]
        while (reply := ann.get()).status == 503:
            pass
        assert reply.status == 200
        (logged,) = server.log
        assert "168 connections" in logged
