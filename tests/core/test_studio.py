"""Own shelves and brought cartridges, through the requests that the studio's page makes."""

import threading
from dataclasses import replace

import pytest

from tablehost import limits
from tests.support.serving import ThreadServer

SOURCE = """\
id: undercover
name: {en: Favourite, zh: 人气王}
summary: Vote for one.
players: {min: 2, max: 3}
minutes: 2
rules: Whoever has the most votes wins.
brief: Keep it kind.
contract:
  one_winner: {text: At most one player wins., at_end: count(winners) <= 1}
flow:
  choose:
    name: Choose
    steps:
      - {wait: time, seconds: 20}
      - end: chosen
endings:
  chosen: {verdict: The first wins., winners: "players[:1]"}
"""
MISSPELT = SOURCE.replace("end: chosen", "end: chosn")
UNLAWFUL = SOURCE.replace('"players[:1]"', "players")


@pytest.fixture(scope="module")
def server(registry, tmp_path_factory):
    """One for the module, since each starts worker processes."""
    started = ThreadServer(registry, tmp_path_factory.mktemp("studio") / "rooms.db")
    yield started
    started.stop()


class Author:
    def __init__(self, server):
        self.server = server
        server.advance(60)
        self.cookie = server.request("GET", "/studio").headers["Set-Cookie"].partition(";")[0]

    def ask(self, method, path, text=None, token=None, **headers):
        body = text.encode() if isinstance(text, str) else text
        return self.server.request(method, path, body, token, {"Cookie": self.cookie, **headers})

    def keep(self, key, source):
        return self.ask("PUT", f"/studio/shelf/{key}", source)

    def play(self, client, key):
        return self.ask("POST", f"/r/{client.room}/shelf/{key}", token=client.token)


def test_a_shelf_is_its_owners_alone_and_the_store_has_no_token(server):
    owner, stranger, (ann, ben) = Author(server), Author(server), server.party("Ann", "Ben")
    assert owner.keep("a", SOURCE).json["passed"]
    assert "人气王" in owner.ask("GET", "/studio/shelf?lang=zh").json["html"]
    assert "Favourite" in owner.ask("GET", f"/r/{ann.room}/shelf", token=ann.token).json["html"]
    assert "Favourite" not in owner.ask("GET", f"/r/{ann.room}/shelf", token=ben.token).json["html"]
    assert "Favourite" not in stranger.ask("GET", "/studio/shelf").json["html"]
    assert stranger.ask("GET", "/studio/shelf/a").status == stranger.play(ann, "a").status == 404
    assert owner.play(ben, "a").json["code"] == "not_yours"
    stranger.ask("DELETE", "/studio/shelf/a")
    assert owner.ask("GET", "/studio/shelf/a").json["source"] == SOURCE
    stored = b"".join(path.read_bytes() for path in server.path.parent.iterdir())
    assert b"Vote for one." in stored
    assert owner.cookie.partition("=")[2].encode() not in stored
    owner.ask("DELETE", "/studio/shelf/a")
    assert owner.ask("GET", "/studio/shelf/a").status == 404


@pytest.mark.parametrize(("source", "cause"), [(MISSPELT, "did you mean `chosen`"), (UNLAWFUL, "one_winner")])
def test_a_failing_draft_keeps_its_text_and_cannot_be_played(server, source, cause):
    author, ann = Author(server), server.found()
    reply = author.keep("a", source)
    assert not reply.json["passed"]
    assert cause in reply.text
    assert author.ask("GET", "/studio/shelf/a").json["source"] == source
    assert author.play(ann, "a").json["code"] == "broken_cartridge"
    assert cause in ann.post({"do": "load", "cartridge": "mine", "source": source}).json["message"]
    assert not ann.view()["game"]


def test_a_file_as_windows_saves_it_has_its_errors_on_the_same_lines(server):
    author = Author(server)
    clean = author.ask("POST", "/studio/check", MISSPELT).json
    assert 15 in [fault["line"] for fault in clean["faults"]]
    assert author.ask("POST", "/studio/check", "\ufeff" + MISSPELT.replace("\n", "\r\n")).json == clean
    assert "UTF-8" in author.ask("POST", "/studio/check", SOURCE.encode("gbk")).json["message"]


def test_sizes_and_counts_are_limited(server, monkeypatch):
    author = Author(server)
    assert author.keep("a", "字" * (limits.CARTRIDGE.most + 1)).status == 413
    monkeypatch.setattr(limits, "SHELF", replace(limits.SHELF, most=2))
    assert [author.keep(key, "x").status for key in "abca"] == [200, 200, 400, 200]
    assert author.ask("POST", "/studio/draft", "Vote.").json["code"] == "no_model"
    remote = {"X-Forwarded-For": "192.0.2.1"}
    assert author.ask("POST", "/studio/draft", "Vote.", **remote).json["code"] == "operator_only"


def test_a_fork_with_its_parents_id_outlasts_its_shelf_a_restart_and_a_rematch(server):
    author, (ann, ben) = Author(server), server.party("Ann", "Ben")
    author.keep("a", SOURCE)
    assert author.play(ann, "a").json["ok"]
    ann.do("start")
    author.ask("DELETE", "/studio/shelf/a")
    other, _ = server.party("Cy", "Di")
    with other.socket("?format=html") as socket:
        socket.send({"do": "load", "cartridge": "mine", "source": SOURCE})
        assert socket.until(lambda frame: frame.get("slots"))["slots"][0]["title"] == "Favourite"
    server.restart()
    server.advance(21)
    assert ben.view()["game"]["winner"] == "chosen"
    ben.do("rematch")
    assert ann.view()["game"]["name"] == "Favourite"
    ann.do("abort")
    ann.do("load", cartridge="undercover")
    assert ann.view()["game"]["name"] == "Undercover"


def test_a_brought_cartridge_is_never_read_on_the_rooms_thread(server, monkeypatch):
    director, readers = server.registry.reader, []
    read = director.read
    monkeypatch.setattr(
        director, "read", lambda *given: readers.append(threading.current_thread()) or read(*given)
    )
    server.found().do("load", cartridge="mine", source=f"\n# New to this server.\n{SOURCE}")
    assert readers
    assert server._thread not in readers


def test_a_dry_run_that_overruns_is_killed_and_the_text_is_kept(serve, monkeypatch):
    monkeypatch.setattr(limits, "DRY_RUN_SECONDS", replace(limits.DRY_RUN_SECONDS, most=0))
    author = Author(serve())
    answer = author.keep("a", SOURCE).json
    assert not answer["passed"]
    assert "seconds for a dry run" in answer["problem"]
    assert author.ask("GET", "/studio/shelf/a").json["source"] == SOURCE
