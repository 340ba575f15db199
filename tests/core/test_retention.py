"""Erasing old rooms."""

from contextlib import ExitStack, closing

import gevent
import pytest

from tablehost.ledger.opening import open_ledger
from tablehost.ledger.rows import Write, founding
from tablehost.live import retention
from tablehost.live.rooms import Rooms
from tablehost.room.state import empty_room


@pytest.fixture(params=["sqlite", "postgres"])
def ledger(request, tmp_path):
    shared = request.param == "postgres"
    ledger = open_ledger(request.getfixturevalue("postgres_url") if shared else str(tmp_path / "rooms.db"))
    yield ledger
    ledger.close()


@pytest.fixture
def rooms(registry, ledger):
    rooms = Rooms(registry, ledger, lambda: 1000.0)
    yield rooms
    rooms.stop()


def found(ledger, **times):
    ledger.commit([founding(empty_room(code, "en"), at) for code, at in times.items()])


def change(code, at):
    return Write(code, 1, at, events=b"[]", version=1)


def test_only_rooms_that_are_old_and_unused_are_erased(ledger, rooms, monkeypatch):
    monkeypatch.setattr(retention, "_PAGE", 2)
    found(ledger, A=1, B=1, C=1, D=1, E=900, F=1, G=1)
    ledger.commit([change("A", 2), change("B", 900)])
    ledger.commit([Write("D", 0, 900, held=[("vote#1", b"{}")], version=1)])
    assert rooms.get("F")
    assert retention.sweep(rooms, ledger, 500) == 3
    assert ledger.touched("", 10) == [("B", 900), ("D", 900), ("E", 900), ("F", 1)]
    assert rooms.get("A") is None


def test_a_room_cannot_be_opened_while_it_is_erased(ledger, rooms):
    found(ledger, A=1)
    erasing = gevent.spawn(rooms.forget, "A")
    opening = gevent.spawn(rooms.get, "A")
    assert (erasing.get(), opening.get()) == (True, None)


def test_a_room_that_changes_during_a_sweep_is_spared(ledger, rooms, monkeypatch):
    found(ledger, A=1, B=1)
    monkeypatch.setattr(rooms, "forget", lambda code: ledger.commit([change("B", 900)]) or 1)
    assert retention.sweep(rooms, ledger, 500) == 1


def test_a_room_that_another_server_has_open_is_spared_until_it_closes(registry, postgres_url):
    day = 86_400
    now = 3 * day
    with ExitStack() as stack:
        ledgers = [stack.enter_context(closing(open_ledger(postgres_url))) for _ in range(3)]
        first, second, sweeper = servers = [Rooms(registry, ledger, lambda: now) for ledger in ledgers]
        for server in servers:
            stack.callback(server.stop)
        found(ledgers[0], OLD=1, AGEING=now, UNUSED=1)
        old, also, ageing = first.get("OLD"), second.get("OLD"), first.get("AGEING")
        now += 2 * day
        old.used = also.used = ageing.used = now
        first.tick()
        assert retention.sweep(sweeper, ledgers[2], now - day) == 1
        old.close()
        assert not sweeper.forget("OLD")
        also.close()
        assert retention.sweep(sweeper, ledgers[2], now - day) == 1
        assert [code for code, _ in ledgers[2].touched("", 9)] == ["AGEING"]
