"""Mentions, reactions and go-arounds."""

import pytest

from tablehost import Rehearsal, limits


@pytest.fixture
def room(registry):
    return Rehearsal(registry, ["Ann", "Bo", "Bo Lin", "小明"])


def do(room, seat, do, **fields):
    return room.send(seat, {"do": do, **fields})


@pytest.mark.parametrize(
    ("move", "mentions"),
    [
        ({"text": "@bo, and @Bo Lin!"}, ("s2", "s3")),
        ({"text": "请＠小明说一下，@Bo也说"}, ("s4", "s2")),
        ({"text": "@Bob wrote to me@bo.example"}, ()),
        ({"text": "@Bo", "mentions": ["s4", "s2", "s99"]}, ("s4", "s2")),
        ({"text": "@Bo, not @小明", "to": ["s2"]}, ("s2",)),
    ],
)
def test_a_line_mentions_the_seats_that_it_names_and_reaches(room, move, mentions):
    assert do(room, "s1", "say", **move).ok
    assert room.view("s2").stream[-1].mentions == mentions


def test_a_line_is_about_a_card_only_if_all_its_readers_see_it(room):
    vote = {"kind": "vote", "knobs": {"options": ["a", "b"]}}
    public = do(room, "s1", "arm", **vote).handle
    private = do(room, "s1", "arm", **vote, audience=["s2"]).handle
    for seat, about, to, kept in [
        ("s1", public, None, True),
        ("s1", private, ["s2"], True),
        ("s1", private, None, False),
        ("s1", private, ["s2", "s3"], False),
        ("s3", private, ["s2"], False),
        ("s1", "vote#9", None, False),
    ]:
        assert do(room, seat, "say", text="this", about=about, to=to).ok
        assert room.view("s2").stream[-1].about == (about if kept else None)


def test_a_reaction_toggles_and_only_recent_lines_take_one(room):
    for seat in ("s2", "s3", "s2"):
        assert do(room, seat, "react", line="1", emoji="👍").ok
    assert room.view("s1").stream[0].reactions == {"👍": ["s3"]}
    assert room.replayed() == room.room
    assert do(room, "s1", "react", line="1", emoji="x").field == "emoji"
    for _ in range(limits.PAGE.most):
        do(room, "s1", "say", text="more")
    assert do(room, "s1", "react", line="1", emoji="👍").code == "unknown_line"


def test_a_reaction_on_a_whisper_stays_with_its_readers_and_is_kept(server):
    ann, bo, cy = server.party("Ann", "Bo", "Cy")
    ann.do("say", text="a note to myself", to=[ann.seat])
    ann.do("say", text="psst", to=[bo.seat])
    with ann.socket() as anns, cy.socket() as cys:
        anns.next(), cys.next()
        bo.do("react", line="p1", emoji="😂")
        [line] = anns.next()["stream"]
        assert (line["id"], line["reactions"], line["revised"]) == ("p2", {"😂": [bo.seat]}, True)
        assert cy.post({"do": "react", "line": "p1", "emoji": "😂"}).json["code"] == "unknown_line"
        ann.do("say", text="aloud")
        assert [line["text"] for line in cys.next()["stream"]] == ["aloud"]
    server.restart()
    for stream in (ann.view(), ann.get("/stream?before=4").json, ann.get("/export?format=json").json):
        assert [line["text"] for line in stream["stream"] if line.get("reactions")] == ["psst"]


def test_a_go_around_ends_when_all_have_spoken_aloud_passed_or_left(room):
    assert do(room, "s1", "go_around", question="Best {day}?").ok
    assert do(room, "s2", "go_around").code == "around_on"
    assert do(room, "s1", "pass").code == "not_asked"
    do(room, "s2", "say", text="psst", to=["s1"])
    assert room.view("s4").around.waiting == ("s2", "s3", "s4")
    do(room, "s2", "say", text="Friday")
    do(room, "s3", "pass")
    assert room.view("s1").around.waiting == ("s4",)
    do(room, "s4", "leave")
    view = room.view("s1")
    assert view.around is None
    assert [line.id for line in view.stream if line.topic == "around"] == [view.stream[-1].id]
    assert room.room.due is None
    assert room.replayed() == room.room


def test_only_the_opener_or_the_founder_ends_a_go_around(room, registry):
    for ender in ("s1", "s2"):
        do(room, "s2", "go_around")
        assert do(room, "s3", "end_around").code == "not_yours"
        assert do(room, ender, "end_around").ok
    assert do(room, "s1", "end_around").code == "no_around"
    assert do(room, "s1", "go_around", who=["s9"]).code == "unknown_seat"
    assert do(Rehearsal(registry, ["Ann"]), "s1", "go_around").code == "nobody_asked"


def test_a_go_around_outlives_a_restart_and_ends_at_its_deadline(server):
    ann, bo = server.party("Ann", "Bo")
    ann.do("go_around", seconds=60)
    server.restart()
    with bo.socket() as socket:
        assert socket.next()["around"]["waiting"] == [bo.seat]
        server.advance(61)
        change = socket.next()
    assert change["around"] is None
    assert change["stream"][0]["topic"] == "around"
    assert "Bo" in change["stream"][0]["text"]
