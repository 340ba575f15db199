"""Two `tablehost serve` processes on one PostgreSQL."""

import os
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from tablehost import events, load_registry
from tablehost.room import codec
from tablehost.room.state import Game, empty_room
from tablehost_cartridges.audit import audit
from tablehost_cartridges.audit_record import records_in
from tests.support.model import ModelServer, numbered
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
        self.model = stack.enter_context(ModelServer(then=numbered))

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
    if running.a.process.poll() is not None:
        running.a.start()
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
        assert having(line, "stream", lambda said: "card" in said)["card"]["counts"] == {"tea": 2, "rum": 1}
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
    seats = ann, bo, cy, di = pair.party("Ann", "Bo", "Cy", "Di")
    ann.do("wake", on=False)
    ann.do("invite", persona="pip")
    host = next(seat["id"] for seat in ann.view()["seats"] if seat.get("persona"))
    ann.do("load", cartridge="undercover", host=host)

    def voiced():
        return [said["text"] for said in bo.view()["stream"] if said.get("seat") == host]

    with bo.socket() as line:
        line.next()
        asked = len(pair.model.requests)
        ann.do("start")
        eventually(lambda: len(voiced()) == 1)

        # Both servers see this deadline pass. The host's line is cut off by the kill, half drafted.
        drafting = threading.Event()

        def stall(request):
            def pieces():
                yield request.delta(role="assistant", content='{"line": "Time to vote, all of you. And then ')
                drafting.wait(20)

            request.stream(pieces())

        pair.model.script(speech=[stall])
        pair.advance(141)
        assert (
            "Time to vote"
            in line.until(lambda f: f["type"] == "draft" and "vote" in (f.get("text") or ""))["text"]
        )
        pick = {"do": "touch", "target": "vote#1", "action": "pick"}
        first = pick | {"id": "m1", "options": [di.seat]}
        assert ann.post(first).json == {"ok": True}
        bo.do(**pick, options=[di.seat])
        pair.a.kill()
        drafting.set()
        line.until(lambda frame: frame["type"] == "draft" and not frame.get("text"))
        eventually(lambda: len(voiced()) == 2)

    ann, bo, cy, di = [on(pair.b, seat) for seat in seats]
    assert ann.post(first).json == {"ok": True}
    assert bo.card("vote#1")["awaiting"] == [cy.seat, di.seat]
    pair.advance(91)
    eventually(lambda: len(voiced()) == 3)
    if not (game := bo.view()["game"])["over"]:
        assert game["living"] == [ann.seat, bo.seat, cy.seat]
        for seat in (ann, bo, cy):
            seat.do("spoken")
        eventually(lambda: len(voiced()) == 4)
        for seat, target in ((ann, cy), (bo, cy), (cy, ann)):
            seat.do(**pick | {"target": "vote#2"}, options=[target.seat])
        eventually(lambda: len(voiced()) == 5)
    assert bo.view()["game"]["over"]

    ledger = pair.ledger(ann.room)
    assert audit(ledger, REGISTRY.cartridges["undercover"]) == []
    assert len(records_in(ledger, REGISTRY.cartridges["undercover"])) == 1
    notes = [event for _, event in ledger if isinstance(event, events.Noted)]
    cued = [note.facts["moment"] for note in notes if note.what == "moment"]
    assert [note.facts for note in notes if note.what == "voiced"] == [
        {"moment": m, "how": "host"} for m in cued
    ]
    assert len(set(voiced())) == len(cued)
    # One call a moment, and one more for the line that died with its server.
    callers = [request.body["model"] for request in pair.model.requests[asked:]]
    assert callers == ["a", "a", *["b"] * (len(cued) - 1)]
    rounds = len(cued) // 2
    assert Counter(note.facts["phase"] for note in notes if note.what == "phase")["vote"] == rounds
    assert [e.handle for _, e in ledger if isinstance(e, events.Recorded)].count("vote#1") == 1
