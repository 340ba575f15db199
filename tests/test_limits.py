"""Every limit has a case here: the limit itself is allowed, and one more is refused by name.

A case takes an amount and returns what the user is told, which is nothing if all went well.
"""

import ast
import http.client
import inspect
import io
import json
import re
import socket
import time
from base64 import b64encode
from contextlib import ExitStack, contextmanager, suppress
from unittest.mock import Mock, patch

import gevent
import pytest
from PIL import Image, PngImagePlugin

from tablehost import Persona, Refusal, Rehearsal, limits, plain
from tablehost.live.worker import Review
from tablehost.live.workshop import Workshop, _Lane
from tablehost.room.moves import TvOn
from tablehost.web import routes
from tablehost.web.line import Line
from tablehost.web.pairing import Pairings
from tablehost_cartridges.compiling import compile_rulebook
from tablehost_cartridges.word_file import read_words
from tests.support.cartridges import REGISTRY, faults, started, written
from tests.support.minds import puppets

CASES = {}
STRANGER = {"X-Forwarded-For": "203.0.113.9"}


def case(name, lowered_to=None):
    """`lowered_to` stands in for a figure that would take long to reach."""

    def enter(attempt):
        CASES[name] = attempt, lowered_to
        return attempt

    return enter


@contextmanager
def lowered(limit, most):
    declared = limit.most
    object.__setattr__(limit, "most", most or declared)
    try:
        yield
    finally:
        object.__setattr__(limit, "most", declared)


def refusal(call, *arguments):
    try:
        call(*arguments)
    except Refusal as refused:
        return refused.message.en
    return None


def last(moves, registry=REGISTRY):
    """What Ann is told about the last of her moves. The others have to succeed."""
    room = Rehearsal(registry, ["Ann", "Bo"])
    *before, answer = [room.send("s1", move) for move in moves]
    assert all(each.ok for each in before)
    return None if answer.ok else answer.message.en


def arm(kind, title=None, **knobs):
    return {"do": "arm", "kind": kind, "title": title, "knobs": knobs}


def vote(title=None, options=("A", "B"), **knobs):
    return arm("vote", title, options=list(options), **knobs)


def adopt(n=0, **fields):
    return {"do": "adopt", "id": f"p{n}", "name": f"P{n}", "character": "Calm.", **fields}


case("line")(lambda n: last([{"do": "say", "text": "x" * n}]))
case("name")(lambda n: refusal(Rehearsal(REGISTRY).join, "x" * n))
case("title")(lambda n: last([vote("x" * n)]))
case("item")(lambda n: last([vote(options=["A", "x" * n])]))
case("items")(lambda n: last([vote(options=map(str, range(n)))]))
case("deposits")(lambda n: last([arm("deposit", entries=n)]))
case("dice")(lambda n: last([arm("roll", dice=f"{n}d6")]))
case("sides")(lambda n: last([arm("roll", dice=f"1d{n}")]))
case("seconds")(lambda n: last([vote(seconds=n)]))
case("seats")(lambda n: refusal(Rehearsal, REGISTRY, map(str, range(n))))
case("cast")(lambda n: last(map(adopt, range(n)), puppets()))
case("adopted", 3)(lambda n: last(map(adopt, range(n)), puppets()))
case("emblem")(lambda n: last([adopt(emblem="x" * n)], puppets()))
case("open_cards")(lambda n: last(vote(str(k)) for k in range(n)))
case("held_cards")(lambda n: last(arm("deposit", str(k), who=["s1"]) for k in range(n)))
case("private_cards", 3)(lambda n: last(vote(str(k)) | {"audience": ["s1", "s2"]} for k in range(n)))


@case("arrivals", 5)
def arrivals(n):
    room = Rehearsal(REGISTRY, ["Ann"])
    for _ in range(n - 2):
        room.send(room.join("Bo"), {"do": "leave"})
    return refusal(room.join, "Bo")


def with_pip():
    room = Rehearsal(puppets(), ["Ann"])
    room.send("s1", {"do": "invite", "persona": "pip"})
    return room


case("memory")(lambda n: refusal(with_pip().chair("s2").remember, {"a": "x" * (n - len('{"a":""}'))}))


@case("proposals")
def proposals(n):
    room = with_pip()
    for _ in range(n):
        answer = room.send("s2", {"do": "invite", "persona": "quin"})
        room.send("s1", {"do": "admit", "agree": False})
    return None if answer.ok else answer.message.en


# Character cards


def card(**fields):
    return json.dumps({"name": "Fern", "personality": "Calm.", **fields}).encode()


def imported(data):
    return refusal(REGISTRY.minds[Persona.mind].read_persona, data, None)


case("character_card")(lambda n: imported(card().ljust(n)))
case("character")(lambda n: imported(card(description="x" * n)))
case("json_marks")(lambda n: imported(card(avatar="," * (n - 3))))


@case("png_chunks", 20)
def png_chunks(n):
    info, file = PngImagePlugin.PngInfo(), io.BytesIO()
    info.add_text("chara", b64encode(card()).decode())
    for _ in range(n - len(["IHDR", "chara", "IDAT", "IEND"])):
        info.add_text("note", "x")
    Image.new("1", (1, 1)).save(file, "PNG", pnginfo=info)
    return imported(file.getvalue())


# Cartridges. Their authors are told why a game stopped, in a dry run.


def fault(source):
    return next(iter(faults(source)), None)


def stopped(*steps):
    story = str(started(written(*steps)).history)
    return story[story.rfind("in phase") :][:200] if "in phase" in story else None


def roughly(name, attempt):
    """The engine counts these in units of its own, so they are tried well under and well over."""

    def scaled(n):
        limit = limits.all_limits()[name]
        return attempt(limit.most * 2 if n > limit.most else 2)

    return scaled


case("cartridge")(lambda n: fault(written().ljust(n, "#")))
case("expression")(lambda n: fault(written(f"set: {{shown: \"'{'x' * (n - 2)}'\"}}")))
case("nesting")(lambda n: fault(written(f"set: {{shown: '{'-' * (n - 1)}1'}}")))
case("number")(lambda n: stopped(f"set: {{shown: {n - 1} + 1}}"))
for name, figure, attempt in [
    ("cartridge_values", 300, lambda n: fault(written().replace("start: 0", f"start: [{'0,' * n}]"))),
    (
        "facts",
        500,
        lambda n: stopped(f"set: {{shown: 'copies(1, {n // 2})', hidden: 'copies(1, {n // 2})'}}"),
    ),
    ("steps", 50, lambda n: stopped(f"{{repeat: {n}, do: [set: {{shown: 1}}]}}")),
    ("steps_at_once", 50, lambda n: stopped(f"{{repeat: {n}, do: [set: {{shown: 1}}]}}")),
    ("effects_at_once", 50, lambda n: stopped(f"{{repeat: {n}, do: [tell: Hi]}}")),
    ("fuel", 500, lambda n: stopped(f"set: {{shown: 'count(copies(1, {n}))'}}")),
]:
    case(name, figure)(roughly(name, attempt))


# The server


def told(replies):
    *before, reply = replies
    assert all(each.status != 429 for each in before)
    return reply.json.get("message") if reply.status in (413, 429, 503) else None


def stranger(seat, path=""):
    return seat.server.request("GET", f"/api/rooms/{seat.room}{path}", token=seat.token, headers=STRANGER)


@case("frame")
def frame(n, serve):
    """Of unknown length, so that the server has to count."""
    ann = serve().found()
    connection = http.client.HTTPConnection(ann.server.url.removeprefix("http://"))
    body = iter([b'{"do": "say", "text": "hi"}'.ljust(n)])
    connection.request("POST", f"/api/rooms/{ann.room}/moves", body, {"Authorization": f"Bearer {ann.token}"})
    answer = json.load(connection.getresponse())
    connection.close()
    return answer.get("message")


def still(server):
    """Stops the clock, so that no allowance refills while it is being spent."""
    now = server.now()
    server.now = lambda: now + server._skipped
    server.restart()
    return server


@case("moves", 3)
def moves(n, serve):
    ann = still(serve(moves_per_second=limits.MOVES.most)).found()
    for _ in range(limits.MOVES.most * (limits.BURST.most - 1)):
        ann.do("say", text="hi")
    return told([ann.post({"do": "say", "text": "hi"}) for _ in range(n)])


@case("misses", 3)
def misses(n, serve):
    server = serve()
    return told([server.request("GET", "/api/rooms/BCDFGHJK") for _ in range(n)])


@case("entries", 3)
def entries(n, serve):
    server = serve(open=True)
    return told([server.request("POST", "/api/rooms", {"name": "E"}, headers=STRANGER) for _ in range(n)])


@case("reads", 3)
def reads(n, serve):
    ann = serve().found()
    return told([stranger(ann) for _ in range(n)])


@case("files", 3)
def files(n, serve):
    ann = serve().found()
    upload = ("POST", f"/api/rooms/{ann.room}/personas", card(), ann.token, STRANGER)
    return told([*(stranger(ann, "/export") for _ in range(n - 1)), ann.server.request(*upload)])


@case("address_files", 3)
def address_files(n, serve):
    return told([stranger(seat, "/export") for seat in serve().party(*map(str, range(n)))])


@case("sockets")
def sockets(n, serve):
    ann = serve().found()
    with ExitStack() as stack:
        lines = []
        for _ in range(n):
            lines.append(stack.enter_context(ann.socket()))
            lines[-1].next()
        ann.do("say", text="hi")
        return lines[0].next().get("message")


@case("connections", 3)
def connections(n, serve):
    server = serve()
    with ExitStack() as stack:
        for _ in range(n - 1):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.settings.port)))
        return told([server.request("GET", "/api/openapi.json")])


case("tvs")(lambda n: last({"do": TvOn.do, "key": f"{k:064}"} for k in range(n)))
case("word_list")(lambda n: refusal(read_words, "".join(f"tea {k},milk {k}\n" for k in range(n)), 2))


# The studio


def studio(server, method, path, text="", owner="ann"):
    headers = {"Cookie": f"shelf={owner}"} | (
        {"X-Forwarded-For": "192.0.2.1"} if server.settings.open else {}
    )
    return server.request(method, f"/studio/{path}", text.encode(), headers=headers)


@contextmanager
def no_worker():
    """These limits are counted before the worker process, which is slow to start, has anything to do."""
    with (
        patch.object(_Lane, "run", return_value=Review()),
        patch.object(Workshop, "begin_draft"),
        patch.object(Workshop, "model_name", "any"),
    ):
        yield


def in_studio(ask, **settings):
    def attempt(n, serve):
        server = serve(**settings)
        with no_worker():
            return [ask(server, k).json for k in range(n)][-1].get("message")

    return attempt


case("shelf", 3)(in_studio(lambda server, k: studio(server, "PUT", f"shelf/{k}")))
case("shelves", 3)(in_studio(lambda server, k: studio(server, "PUT", "shelf/a", owner=k), open=True))
case("checks", 3)(in_studio(lambda server, k: studio(server, "POST", "check")))
case("dry_runs", 3)(in_studio(lambda server, k: studio(server, "POST", "dry-run")))
case("draftings")(in_studio(lambda server, k: studio(server, "POST", "draft", "Rules.")))


@case("rulebook")
def rulebook(n, serve):
    server = serve()
    with no_worker():
        return studio(server, "POST", "draft", "x" * n).json.get("message")


@case("studio_queue")
def studio_queue(n):
    with closing_workshop() as workshop, patch.object(_Lane, "_exchange", return_value=("done", Review())):
        asked = [gevent.spawn(refusal, workshop.check, "") for _ in range(n)]
        return [each.get() for each in asked][-1]


@contextmanager
def closing_workshop():
    workshop = Workshop(REGISTRY, time.time)
    try:
        yield workshop
    finally:
        workshop.stop()


def drafted(workshop):
    workshop.begin_draft("ann", "Rules.")
    while not workshop.drafts["ann"].over:
        gevent.sleep(0.005)
    raise Refusal("not_finished", workshop.drafts["ann"].problem)


OVERRUNS = {
    "check_seconds": lambda workshop: workshop.check(written()),
    "dry_run_seconds": lambda workshop: workshop.dry_run(written(), "en"),
    "draft_seconds": drafted,
}


@pytest.mark.parametrize("name", OVERRUNS)
def test_work_that_runs_over_its_time_is_stopped_by_name(name):
    with lowered(limit := limits.all_limits()[name], 0.001), closing_workshop() as workshop:
        assert str(limit) in refusal(OVERRUNS[name], workshop)


# Limits that cap something and refuse nothing. A case returns how much is left of an amount.

CAPS = {}


def cap(name, lowered_to=None):
    return lambda kept: CAPS.update({name: (kept, lowered_to)})


@cap("page")
def page(n):
    room = Rehearsal(REGISTRY, ["Ann"])
    for _ in range(n):
        room.send("s1", {"do": "say", "text": "hi"})
    return len(room.view("s1").stream)


@cap("finished_cards")
def finished_cards(n):
    room = Rehearsal(REGISTRY, ["Ann", "Bo"])
    for _ in range(n):
        room.send("s1", {"do": "close", "target": room.send("s1", vote()).handle})
    return len(room.view("s1").cards)


@cap("silence")
def silence(n):
    room = Rehearsal(REGISTRY, ["Ann", "Bo"])
    handle = room.send("s1", vote()).handle
    return lasts(room, lambda state: not state.cards[handle].finished, n)


def lasts(room, holds, n):
    for waited in range(n):
        if not holds(room.room):
            return waited
        room.wait(1)
    return n


@cap("pause")
def pause(n):
    room = Rehearsal(REGISTRY, ["Ann", "Bo"])
    room.send("s1", {"do": "pause"})
    return lasts(room, lambda state: state.floor.paused, n)


@cap("take_over")
def take_over(n):
    room = Rehearsal(REGISTRY, ["Ann", "Bo"])
    room.send("s2", {"do": "take_over"})
    return lasts(room, lambda state: state.founder == "s1", n)


@cap("transfer", 2)
def transfer(n, serve):
    server = still(serve())
    ann = server.found()
    taken = 0
    for wait in range(n):
        link = server.request("POST", f"/api/rooms/{ann.room}/seats/{ann.seat}/transfer", token=ann.token)
        server.advance(wait)
        path = routes.TAKE_TRANSFER.rule.replace("<code>", ann.room)
        if token := server.request("POST", path, {"secret": link.json["secret"]}).json.get("token"):
            ann.token, taken = token, taken + 1
    return taken


@cap("pairing")
def pairing(n):
    now = [0]
    pairings = Pairings(lambda: now[0])
    pairings.begin("tv")
    while now[0] < n and pairings.of("tv"):
        now[0] += 1
    return now[0]


@cap("pairings")
def waiting_tvs(n):
    pairings = Pairings(lambda: 0)
    keys = [pairings.begin(str(k)).key for k in range(n)]
    return sum(bool(pairings.of(key)) for key in keys)


@cap("attempts")
def attempts(n):
    model = Mock(**{"ask.side_effect": [("not a cartridge", [])] * n})
    compile_rulebook("Rules.", REGISTRY, model)
    return model.ask.call_count


@cap("tie_breaks")
def tie_breaks(n):
    room = Rehearsal(REGISTRY, ["Ann", "Bo"])
    room.chance.randint = lambda low, high: low
    room.chance.randrange = lambda *bounds: bounds[0] if len(bounds) > 1 else 0
    handle = room.send("s1", arm("roll", who=["s1", "s2"], reroll_ties=True)).handle
    for seat in ("s1", "s2"):
        assert room.send(seat, room.requests(seat)[0].move).ok
    [shown] = [card for card in plain(room.view("s1"), "en")["cards"] if card["handle"] == handle]
    return len(shown["tie_breaks"])


@cap("burst")
def burst(n, serve):
    ann = still(serve(moves_per_second=1)).found()
    return sum(ann.post({"do": "say", "text": "hi"}).json["ok"] for _ in range(n))


@cap("backlog", 100)
def backlog(n):
    """The bytes that can wait behind a frame before the connection is cut."""
    near, far = socket.socketpair()
    with near, far:
        far.setblocking(False)
        line = Line(near)
        line.sendall(b"x")
        for waiting in range(n + 1):
            line.sendall(b"x")
            line.sendall(b"")
            with suppress(BlockingIOError):
                far.recv(1)
                return waiting
        line.drop()
    return n


def run(attempt, amount, serve):
    return attempt(amount, *([serve] if "serve" in inspect.signature(attempt).parameters else []))


@pytest.mark.parametrize("name", CASES)
def test_a_limit_is_allowed_and_one_more_is_refused_by_name(name, serve):
    (attempt, figure), limit = CASES[name], limits.all_limits()[name]
    with lowered(limit, figure):
        assert run(attempt, limit.most, serve) is None
        message = run(attempt, limit.most + 1, serve)
        assert re.search(rf"\b{limit.most}\b", (message or "").replace(",", "")), message


@pytest.mark.parametrize("name", CAPS)
def test_a_cap_holds_at_one_more(name, serve):
    (kept, figure), limit = CAPS[name], limits.all_limits()[name]
    with lowered(limit, figure):
        assert run(kept, limit.most + 1, serve) == limit.most


def test_every_limit_has_a_case():
    assert set(limits.all_limits()) ^ {*CASES, *CAPS, *OVERRUNS} == set()


def test_no_limit_is_declared_twice():
    module = ast.parse(inspect.getsource(limits))
    names = [node.targets[0].id for node in module.body if isinstance(node, ast.Assign)]
    assert sorted(names) == sorted(set(names))
