"""What a chair gives a mind, and what a mind cannot do to a room."""

import time
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import Event

import pytest

from tablehost import Refusal, Rehearsal, Text, Usage, limits
from tests.support.minds import puppets

VOTE = {"do": "arm", "kind": "vote", "knobs": {"options": ["a", "b"]}}


@pytest.fixture
def seated(serve):
    """A served room with Pip in it. Each chair that Pip thinks in is handed to the test."""
    chairs = Queue()
    server = serve(puppets(chairs.put))
    ann = server.found()
    ann.do("invite", persona="pip")
    return server, ann, chairs


@pytest.fixture(params=["served", "rehearsed"])
def chair(request):
    if request.param == "served":
        return request.getfixturevalue("seated")[2].get(timeout=10)
    room = Rehearsal(puppets(), ["Ann"])
    room.send("s1", {"do": "invite", "persona": "pip"})
    return room.chair("s2")


def test_a_memory_is_stored_with_its_move_or_refusal_or_neither_is(chair):
    assert chair.send(VOTE, lambda answer: {"armed": answer.handle}).ok
    assert chair.memory() == {"armed": "vote#1"}
    assert not chair.send(VOTE, lambda answer: {"refused": answer.code}).ok
    assert chair.memory() == {"refused": "title_needed"}
    before = chair.view()
    with pytest.raises(Refusal, match="memory"):
        chair.send({"do": "say", "text": "lost"}, lambda answer: {"all": "x" * limits.MEMORY.most})
    assert (chair.view(), chair.memory()) == (before, {"refused": "title_needed"})


def test_trouble_is_shown_and_announced_once(chair):
    lines = len(chair.view().stream)
    for _ in range(2):
        chair.remember(trouble=Text("The model is down."))
    chair.remember({"other": 1})
    assert (chair.view().seats[1].trouble, chair.view().seats[1].emblem) == (Text("The model is down."), "🐦")
    chair.remember(trouble=None)
    assert chair.view().seats[1].trouble is None
    assert len(chair.view().stream) == lines + 1


def test_a_mind_that_was_sent_away_sees_nothing_private_and_still_pays(chair):
    assert chair.send(VOTE | {"audience": ["s1"]}).ok
    assert chair.send({"do": "leave"}).ok
    chair.remember({"late": 1}, spent={"speech": Usage(1)})
    assert (chair.view().cards, chair.memory(), chair.spent()) == ([], {}, {"speech": Usage(1)})
    assert chair.send({"do": "say", "text": "still here"}).code == "no_seat"


def test_memory_and_spending_cause_no_frame_and_outlive_a_restart(seated):
    server, ann, chairs = seated
    chair = chairs.get(timeout=10)
    with ann.socket() as socket:
        socket.next()
        before = ann.view()
        for _ in range(2):
            chair.remember({"word": "zebra"}, spent={"act": Usage(1, 20, 3, 0.5)})
        assert ann.view() == before
        ann.do("say", text="hello")
        assert socket.next()["stream"][0]["text"] == "hello"
    server.restart()
    assert "zebra" not in ann.get("/export?format=json").text
    while (again := chairs.get(timeout=10)) is chair:
        pass
    assert (again.memory(), again.spent()) == ({"word": "zebra"}, {"act": Usage(2, 40, 6, 1.0)})


def test_a_slow_memory_delays_nobody_and_gets_the_answer_that_is_stored(seated):
    _, ann, chairs = seated
    chair, writing, go = chairs.get(timeout=10), Event(), Event()

    def remember(answer):
        writing.set()
        go.wait(10)
        return {"armed": answer.handle}

    with ThreadPoolExecutor() as pool:
        sent = pool.submit(chair.send, VOTE | {"title": "Pip's"}, remember)
        assert writing.wait(10)
        assert ann.post(VOTE).json["handle"] == "vote#1"
        go.set()
        assert sent.result().handle == chair.memory()["armed"] == "vote#2"


def test_a_mind_waits_for_changes_and_alarms(seated):
    server, ann, chairs = seated
    chair = chairs.get(timeout=10)
    chair.view()
    assert not chair.wait(0.01)
    chair.alarm(chair.now() + 100)
    server.advance(50)
    assert chairs.empty()
    server.advance(51)
    assert chairs.get(timeout=10) is chair
    ann.do("say", text="hello")
    assert chair.wait(10)


def test_drafts_are_coalesced_and_cleared_when_the_mind_dies(serve):
    die = Event()

    def think(chair):
        for length in range(1, 2001):
            chair.draft("x" * length)
        die.wait(10)
        raise RuntimeError

    ann = serve(puppets(think)).found()
    with ann.socket() as socket:
        socket.next()
        ann.do("invite", persona="pip")
        socket.until(lambda frame: frame.get("draft") == {"seat": "s2", "text": "x" * 2000})
        die.set()
        assert socket.next()["draft"] == {"seat": "s2", "text": None}
    assert len(socket.frames) < 100
    assert "xxx" not in ann.get("/export?format=json").text


def test_a_flooding_mind_is_slowed_to_a_persons_rate(seated):
    _, ann, chairs = seated
    chair, began = chairs.get(timeout=10), time.monotonic()
    sent = limits.MOVES.most + 25
    assert all(chair.send({"do": "say", "text": "again"}).ok for _ in range(sent))
    # A slow machine only makes this easier to meet.
    assert sent <= limits.MOVES.most * (1 + time.monotonic() - began) + 1
    ann.do("say", text="enough")


def test_a_rehearsal_thinks_until_still_and_rings_alarms():
    def think(chair):
        if "due" not in chair.memory():
            chair.remember({"due": chair.now() + 30})
        if chair.now() < chair.memory()["due"]:
            chair.alarm(chair.memory()["due"])
        elif chair.view().stream[-1].kind != "say":
            chair.draft("Any")
            chair.send({"do": "say", "text": "Anyone?"})

    room = Rehearsal(puppets(think), ["Ann"])
    room.send("s1", {"do": "invite", "persona": "pip"})
    began = room.now
    assert room.think()
    room.wait(100)
    assert [line.at - began for line in room.view("s1").stream if line.kind == "say"] == [30]
    assert room.drafts == [("s2", "Any"), ("s2", None)]


def test_a_rehearsal_gives_up_on_minds_that_never_rest():
    room = Rehearsal(puppets(lambda chair: chair.send({"do": "say", "text": "no, you"})), ["Ann"])
    room.send("s1", {"do": "invite", "persona": "pip"})
    assert not room.think()
