"""Two `tablehost serve` processes on one PostgreSQL."""

import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from tablehost import events, load_registry
from tablehost.room import codec
from tablehost.room.state import Game, empty_room
from tablehost_cartridges.audit import audit
from tablehost_cartridges.audit_record import records_in
from tests.support.model import ModelServer
from tests.support.postgres import Postgres
from tests.support.serving import Client, ProcessServer

REGISTRY = load_registry()

# The real command, with a clock that runs ahead by as many seconds as a file has bytes.
LAUNCHER = """#!{python}
import os, time
now = time.time
time.time = lambda: now() + os.path.getsize({skipped!r})
from tablehost.cli import main
main()
"""


def typed(event):
    """A stored event as the auditor reads it: with the game's state and a card's knobs in their own types."""
    room = empty_room("", "en")
    if isinstance(event, events.Advanced):
        room = replace(room, game=Game(REGISTRY.cartridges["undercover"].director, "", "", event.state))
        return replace(event, state=codec.revive(room, REGISTRY).game.state)
    if isinstance(event, events.Armed):
        return replace(event, card=codec.revive(replace(room, cards={"": event.card}), REGISTRY).cards[""])
    return event


class Pair:
    def __init__(self, url, folder, stack):
        self.url, self._skipped = url, folder / "skipped"
        self._skipped.touch()
        (command := folder / "tablehost").write_text(
            LAUNCHER.format(python=sys.executable, skipped=str(self._skipped))
        )
        command.chmod(0o700)
        self.model = stack.enter_context(ModelServer())

        def start(name):
            env = os.environ | self.model.environ | {"TABLEHOST_MODEL": name}
            return stack.enter_context(ProcessServer(url, env=env, command=str(command)))

        with ThreadPoolExecutor() as pool:
            self.a, self.b = pool.map(start, "ab")

    def advance(self, seconds):
        os.truncate(self._skipped, self._skipped.stat().st_size + seconds)

    def party(self, *names):
        """Seated on the two servers by turns."""
        founder = self.a.found(names[0])
        return [founder, *((self.b, self.a)[n % 2].join(founder.room, x) for n, x in enumerate(names[1:]))]

    def ledger(self, room):
        turns = Postgres.sql(self.url, "SELECT at, events FROM turns WHERE room = %s ORDER BY position", room)
        return [
            (at, typed(event)) for at, stored in turns for event in codec.fetch(stored, list[events.Event])
        ]


@pytest.fixture(scope="module")
def running(postgres, tmp_path_factory):
    with ExitStack() as stack:
        yield Pair(postgres.database(), tmp_path_factory.mktemp("pair"), stack)


@pytest.fixture
def pair(running):
    for server in (running.a, running.b):
        if server.process.poll() is not None:
            server.kill()
            server.start()
    return running


def on(server, client):
    return Client(server, client.room, client.seat, client.token)


def eventually(look):
    for _ in range(1_000):
        if seen := look():
            return seen
        time.sleep(0.02)
    pytest.fail("It never happened.")


def having(socket, part, wanted):
    frame = socket.until(lambda frame: any(map(wanted, frame.get(part, ()))))
    return next(filter(wanted, frame[part]))


def test_what_one_server_stores_the_other_shows(pair):
    ann, bo, cy = pair.party("Ann", "Bo", "Cy")
    with bo.socket() as line:
        line.next()
        ann.do("say", text="for Cy", to=[cy.seat])
        ann.do("say", text="hello")
        said = having(line, "stream", lambda said: said.get("text") == "hello")
        cy.do("react", line=said["id"], emoji="👍")
        assert having(line, "stream", lambda said: said.get("reactions"))["id"] == said["id"]

        vote = ann.do("arm", kind="vote", knobs={"options": ["tea", "rum"], "anon": True})["handle"]
        pick = {"target": vote, "action": "pick", "options": ["tea"]}
        having(line, "cards", lambda card: card["handle"] == vote)
        ann.do("touch", **pick)
        assert having(line, "cards", lambda card: card["handle"] == vote) == on(pair.a, bo).card(vote)
        bo.do("touch", **pick)
        cy.do("touch", **pick | {"options": ["rum"]})
        assert having(line, "cards", lambda card: card.get("counts"))["counts"] == {"tea": 2, "rum": 1}
        assert bo.view() == on(pair.a, bo).view()
        assert "for Cy" not in str(line.frames)

        link = pair.a.request("POST", f"/api/rooms/{bo.room}/seats/{bo.seat}/transfer", {}, bo.token).json
        moved = pair.a.request("POST", f"/api/rooms/{bo.room}/transfers", {"secret": link["secret"]})
        line.until(lambda frame: frame["type"] == "bye")
    assert bo.get().status == 401
    with (bo := Client(pair.b, **moved.json)).socket() as line:
        line.next()
        assert pair.a.request("DELETE", f"/api/rooms/{ann.room}", token=ann.token).status == 200
        line.until(lambda frame: frame["type"] == "bye")
    assert bo.get().status == 404


def test_moves_that_race_are_all_made_once_and_in_order(pair):
    seats = pair.party(*"ABCDEFGH")
    votes = [
        seats[0].do("arm", kind="vote", title=f"v{anon}", knobs={"options": ["x", "y"], "anon": anon})
        for anon in (False, True)
    ]
    moves = [{"do": "say", "text": str(n)} for n in range(4)]
    moves[1:1] = [{"do": "touch", "target": v["handle"], "action": "pick", "options": ["x"]} for v in votes]
    moves.append({"do": "arm", "kind": "roll"})
    with ExitStack() as stack:
        # Every seat sends every move to both servers at once.
        lines = [stack.enter_context(on(server, s).socket()) for s in seats for server in (pair.a, pair.b)]
        for n, move in enumerate(moves):
            for line in lines:
                line.send({"id": n, **move})
        answers = [[line.answer() for _ in moves] for line in lines]
    assert answers[::2] == answers[1::2]
    assert all([(a["id"], a["ok"]) for a in each] == [(n, True) for n in range(7)] for each in answers)
    assert len({each[-1]["handle"] for each in answers}) == len(seats)
    view = seats[1].view()
    assert view == on(pair.a, seats[1]).view()
    records = [said["card"] for said in view["stream"] if said.get("card", {}).get("kind") == "vote"]
    assert [record["counts"] for record in records] == [{"x": 8, "y": 0}] * 2
    posted = [event for _, event in pair.ledger(seats[0].room) if isinstance(event, events.Posted)]
    for seat in seats:
        assert [e.text.en for e in posted if e.kind == "say" and e.seat == seat.seat] == list("0123")


def test_a_move_on_a_socket_sees_what_the_other_server_has_just_acknowledged(pair):
    ann, bo = pair.party("Ann", "Bo")
    with ann.socket() as first, bo.socket() as second:
        for _ in range(15):
            first.send({"do": "arm", "kind": "vote", "knobs": {"options": ["x", "y"]}})
            pick = {"do": "touch", "target": first.answer()["handle"], "action": "pick", "options": ["x"]}
            for line in (second, first):
                line.send(pick)
                assert line.answer()["ok"]


def test_a_game_outlives_the_server_that_ran_its_host(pair):
    seats = ann, bo, *_ = pair.party("Ann", "Bo", "Cy", "Di")
    ann.do("wake", on=False)
    ann.do("invite", persona="pip")
    host = next(seat["id"] for seat in ann.view()["seats"] if seat.get("persona"))
    ann.do("load", cartridge="undercover", host=host)
    killed = threading.Event()

    def voiced():
        return [s["text"] for s in bo.view()["stream"] if s["kind"] == "say" and s["seat"] == host]

    def half_a_line(request):
        yield request.delta(role="assistant", content='{"text": "Time to vote, all of you. And then ')
        killed.wait(20)

    replies = [{"text": "Welcome."}, lambda request: request.stream(half_a_line(request))]
    pair.model.script(answer=[*replies, {"text": "Vote now."}, {"text": "Well played."}])
    ann.do("start")
    eventually(voiced)
    words = [str(seat.card("deal#1")["hand"]) for seat in seats]
    (spy,) = [seat for seat, word in zip(seats, words, strict=True) if words.count(word) == 1]
    # Either server may have taken the host. Each asks for a model of its own name.
    first, second = "ab" if pair.model.requests[0].body["model"] == "a" else "ba"
    doomed, spared = getattr(pair, first), getattr(pair, second)
    cut_off, other = (next(s for s in seats if s is not spy and s.server is at) for at in (doomed, spared))
    bo = on(spared, bo)
    pick = {"id": "m1", "do": "touch", "target": "vote#1", "action": "pick", "options": [spy.seat]}

    with bo.socket() as line:
        # Nobody describes their word, and both servers see the time for it run out.
        pair.advance(141)
        line.until(lambda frame: "Time to vote" in str(frame.get("draft")))
        assert cut_off.post(pick).json == other.post(pick).json == {"ok": True}
        doomed.process.kill()
        doomed.process.wait()
        killed.set()
        line.until(lambda frame: frame.get("draft") == {"seat": host, "text": None})
        eventually(lambda: len(voiced()) == 2)
    assert on(spared, cut_off).post(pick).json == {"ok": True}
    assert bo.card("vote#1")["awaiting"] == [seat.seat for seat in seats if seat not in (cut_off, other)]
    pair.advance(91)
    eventually(lambda: len(voiced()) == 3)

    view, ledger, cartridge = bo.view(), pair.ledger(bo.room), REGISTRY.cartridges["undercover"]
    (game,) = records_in(ledger, cartridge)
    assert view["game"]["over"]
    assert audit(ledger, cartridge) == []
    # Each deadline fired once.
    assert len(game.notes("spoken")) == 1
    (ballot,) = [said["card"] for said in view["stream"] if said.get("card", {}).get("kind") == "vote"]
    assert ballot["counts"] == {seat.seat: 2 * (seat is spy) for seat in seats}
    # Each moment was voiced once, and only the line that died with its server was asked for twice.
    assert game.notes("voiced") == [{"moment": m, "how": "host"} for m in ("opening", "recap", "finale")]
    assert voiced() == ["Welcome.", "Vote now.", "Well played."]
    assert [request.body["model"] for request in pair.model.requests] == [first, first, second, second]
