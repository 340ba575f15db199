"""What only PostgreSQL does: sharing rooms, losing its connection, and taking over from SQLite."""

import re
import socket
import sys
import threading
from contextlib import ExitStack, closing, suppress
from queue import Queue
from select import select
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from tablehost.cli import group
from tablehost.ledger.opening import open_ledger
from tablehost.ledger.rows import ERASED, LedgerError, Write
from tests.support.proxy import Proxy, free_port
from tests.support.serving import Client


def founding(room):
    return Write(room, 0, 1.0, founds=True, snapshot=b"empty")


def turn(room, position, events):
    return Write(room, position, 2.0, events=events, version=position)


class Cable:
    """Stands between a ledger and the test's PostgreSQL, and can be cut at the next COMMIT or go silent."""

    def __init__(self, url, port):
        self.cut, self.silent, self._port = None, False, port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{port}/", f":{self._listener.getsockname()[1]}/") + "?sslmode=disable"
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=(self._listener.accept()[0],), daemon=True).start()

    def _carry(self, near):
        with near, socket.create_connection(("127.0.0.1", self._port)) as far, suppress(OSError):
            while data := (end := select([near, far], [], [])[0][0]).recv(65536):
                if self.cut and end is near and b"COMMIT" in data:
                    when, self.cut = self.cut, None
                    if when == "after":
                        far.sendall(data)
                        far.recv(65536)
                    return
                if not self.silent:
                    (far if end is near else near).sendall(data)


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda url: stack.enter_context(closing(open_ledger(url)))


@pytest.fixture
def cable(postgres, postgres_url):
    with closing(Cable(postgres_url, postgres.port)) as cable:
        yield cable


def test_of_two_servers_the_first_to_write_a_room_wins_and_the_other_hears(opened, postgres_url):
    one, two, heard = opened(postgres_url), opened(postgres_url), Queue()
    one.commit([founding("A"), founding("B")])
    for ledger in (one, two):
        ledger.listen(lambda *news: heard.put(news), lambda *news: heard.put(news))
    assert one.commit([Write("A", 0, 2.0, held=[("vote#1", b"pick")], version=1)]) == set()
    assert two.commit([turn("A", 1, b"late"), turn("B", 1, b"kept"), turn("B", 2, b"too")]) == {"A"}
    assert (one.load("A").turns, one.load("A").version) == ([], 2)
    assert [events for _, events in one.load("B").turns] == [b"kept", b"too"]
    one.tell("A", draft := bytes(range(256)) * 100)
    one.erase("B")
    assert two.commit([turn("B", 3, b"gone"), founding("A")]) == {"A", "B"}
    wanted = {("A", 2), ("B", 3), ("A", draft), ("B", ERASED)}
    while wanted:
        wanted.discard(heard.get(timeout=10))


def test_a_server_that_is_cut_off_loses_its_leases_and_looks_again(opened, postgres, postgres_url):
    one, two, heard = opened(f"{postgres_url}?application_name=one"), opened(postgres_url), Queue()
    one.listen(lambda *news: heard.put(news), print)
    assert [one.lease("A"), one.lease("A"), two.lease("A")] == [True, True, False]
    one.release("A")
    assert [two.lease("A"), one.lease("B")] == [True, True]
    end = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'one'"
    postgres.sql(postgres_url, end)
    assert one.due(1.0) == []
    assert [two.lease("B"), one.lease("B")] == [True, False]
    assert heard.get(timeout=10) == ("", 0)
    assert one.commit([founding("A")]) == set()


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_commit_whose_answer_is_lost_is_stored_once_and_reported_as_stored(opened, cable, when):
    ledger = opened(cable.url)
    ledger.commit([founding("A")])
    cable.cut = when
    assert ledger.commit([turn("A", 1, b"once"), turn("MISSING", 1, b"never")]) == {"MISSING"}
    assert cable.cut is None
    assert ledger.load("A").turns == [(2.0, b"once")]


def test_a_silent_database_holds_up_no_read_for_good(opened, cable, monkeypatch):
    monkeypatch.setattr("tablehost.ledger.postgres._READ_SECONDS", 0.1)
    ledger = opened(cable.url)
    cable.silent = True
    for _ in range(2):
        with pytest.raises(LedgerError, match="does not answer"):
            ledger.due(1.0)


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("postgresql://ann:swordfish@127.0.0.1:{port}/rooms", "Connection refused"),
        ("postgresql://ann:swordfish%zz@127.0.0.1:{port}/rooms", "cannot be read"),
        ("mysql://ann:swordfish@127.0.0.1:{port}/rooms", "must start with postgresql://"),
    ],
)
def test_a_database_that_cannot_be_used_gets_one_line_without_the_password(registry, url, said):
    url = url.format(port=free_port())
    result = CliRunner().invoke(group(registry), ["serve", "--port", "0", "--db", url])
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert said in result.output
    assert "swordfish" not in result.output


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "tablehost.ledger.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(LedgerError, match="pip install"):
        open_ledger(f"postgresql://127.0.0.1:{free_port()}/rooms")


def test_an_evening_goes_on_after_its_store_is_moved(server, registry, postgres, postgres_url):
    def move():
        return CliRunner().invoke(group(registry), ["move-store", str(server.path), postgres_url])

    seats = ann, bo, _ = server.party("Ann", "Bo", "Cy")
    ann.do("arm", kind="vote", knobs={"options": ["A", "B"], "anon": True})
    bo.do("touch", target="vote#1", action="pick", options=["B"])
    ann.do("say", id="m", text="你好")
    server.ledger.shelve("ann", "mine", 1.0, b"label", "名\0")
    server.path.with_name(f"{server.path.name}.key").write_text(key := "k" * 22)
    before = [seat.view() for seat in seats]
    assert "Stop it first" in move().output
    server.stop()

    with closing(open_ledger(postgres_url)) as target:
        target.shelve("ann", "mine", 1.0, b"label", "another")
        assert "already has a shelved cartridge" in move().output
        target.unshelve("ann", "mine")
    postgres.sql(postgres_url, "ALTER TABLE turns ALTER at TYPE float4")
    assert "did not read back" in move().output
    postgres.sql(postgres_url, "ALTER TABLE turns ALTER at TYPE float8")
    assert postgres.sql(postgres_url, "TABLE rooms") == []
    assert "Rooms: 1." in move().output
    assert "already has a room" in move().output

    server.path = postgres_url
    server.start()
    ann.do("say", id="m", text="你好")
    assert [seat.view() for seat in seats] == before
    assert (server.ledger.shelved("ann", "mine"), server.ledger.operator_key("new")) == ("名\0", key)
    ann.do("close", target="vote#1")
    assert ann.card("vote#1")["counts"] == {"A": 0, "B": 1}


def test_the_manuals_nginx_keeps_a_room_on_one_server_and_pairs_tvs(serve, postgres_url, tmp_path):
    proxy = Proxy(tmp_path)
    servers = [serve(db=postgres_url, url=proxy.url, open=True) for _ in range(2)]

    def home(ann):
        """The one server that stored these moves."""
        with ExitStack() as stack:
            spies = [
                stack.enter_context(patch.object(s.ledger, "commit", wraps=s.ledger.commit)) for s in servers
            ]
            for _ in range(3):
                ann.do("say", text="hello")
        [n] = [n for n, spy in enumerate(spies) if spy.called]
        return n

    with proxy.before(*(server.url for server in servers)):
        founders = {}
        while len(founders) < 2:
            ann = proxy.found()
            founders[home(ann)] = ann
        for n, ann in founders.items():
            door = proxy.request("GET", "/tv")
            tv = {"Cookie": door.headers["Set-Cookie"].partition(";")[0]}
            number = re.search(r'id="number">([\d ]+)<', door.text)[1]
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            typed = proxy.request("POST", f"/r/{ann.room}/tv", f"number={number}".encode(), ann.token, form)
            assert typed.json["ok"]
            shown = proxy.request("GET", "/tv", headers=tv).headers["Location"]
            assert (shown, proxy.request("GET", shown, headers=tv).status) == (f"/r/{ann.room}/tv", 200)
            room = f"/api/rooms/{ann.room}"
            secret = proxy.request("POST", f"{room}/seats/{ann.seat}/transfer", token=ann.token).json[
                "secret"
            ]
            taken = proxy.request("POST", f"{room}/transfers", {"secret": secret}, source="127.0.0.2")
            founders[n] = Client(proxy, **taken.json)
        before = founders[0].view()
        servers[0].stop()
        assert founders[0].view() == before
        founders[0].do("say", text="still here")
