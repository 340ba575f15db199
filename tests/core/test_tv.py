"""Who may put a room on a TV, and when the TV loses it."""

import re

import pytest

from tablehost import limits
from tests.support.serving import Socket


class Tv:
    def __init__(self, server):
        self.server = server
        page = server.request("GET", "/tv")
        self.cookie = page.headers["Set-Cookie"].partition(";")[0]
        self.number = re.search(r'id="number">([\d ]+)<', page.text)[1]

    def socket(self, room, **options):
        url = f"{self.server.url.replace('http', 'ws')}/r/{room}/tv/socket"
        return Socket(url, "", cookie=self.cookie, **options)

    def first(self, room, **options):
        with self.socket(room, **options) as socket:
            frame = socket.next()
        return frame.get("code", frame["type"])


def pair(seat, number):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    body = f"number={number}".encode()
    return seat.server.request("POST", f"/r/{seat.room}/tv", body, seat.token, form).json.get("code", "ok")


def test_a_rooms_code_does_not_let_a_tv_watch_and_a_tv_cannot_play(server):
    ann, other, tv = server.found("Ann"), server.found("Bo"), Tv(server)
    assert tv.first(ann.room) == "tv_off"
    assert server.request("POST", f"/r/{ann.room}/tv").json["code"] == "no_seat"
    assert pair(ann, "no digits") == "unknown_tv"
    assert pair(ann, "".join(chr(ord(c) + 0xFEE0) for c in tv.number if c != " ")) == "ok"
    assert pair(other, tv.number) == "unknown_tv"
    assert (tv.first(ann.room), tv.first(other.room)) == ("opening", "tv_off")
    assert tv.first(ann.room, origin="http://elsewhere.test") == "wrong_origin"
    assert ann.view()["tvs"] == [ann.seat]
    assert server.request("GET", f"/api/rooms/{ann.room}", token=tv.cookie.partition("=")[2]).status == 401


def test_a_clock_is_seen_to_ring_while_a_vote_is_open(server):
    (ann, _), tv = server.party("Ann", "Bo"), Tv(server)
    pair(ann, tv.number)
    ann.do("arm", kind="clock", knobs={"seconds": 60})
    ann.do("arm", kind="vote", knobs={"options": ["Tea", "Coffee"]})
    server.advance(61)
    with tv.socket(ann.room) as socket:
        html = socket.next()["html"]
    assert "data-rung" in html
    assert "Coffee" in html


def test_a_number_lapses(server):
    tv = Tv(server)
    server.advance(601)
    assert pair(server.found(), tv.number) == "unknown_tv"


def test_only_the_founder_adds_a_tv_to_a_locked_room(server):
    (ann, bo), tv = server.party("Ann", "Bo"), Tv(server)
    ann.do("lock", on=True)
    assert (pair(bo, tv.number), tv.first(ann.room)) == ("not_yours", "tv_off")
    assert (pair(ann, tv.number), tv.first(ann.room)) == ("ok", "opening")


@pytest.mark.parametrize("ending", ["remove", "tv_off"])
def test_a_tv_is_sent_nothing_after_it_is_put_out(server, ending):
    (ann, bo), tv = server.party("Ann", "Bo"), Tv(server)
    pair(bo, tv.number)
    with tv.socket(ann.room) as socket:
        socket.next()
        ann.do(ending, **({"seat": bo.seat} if ending == "remove" else {}))
        ann.do("say", text="behind its back")
        assert socket.until(lambda frame: frame["type"] == "bye")["code"] == "tv_off"
    assert "behind its back" not in str(socket.frames)
    assert (tv.first(ann.room), ann.view()["tvs"]) == ("tv_off", [])


def test_tvs_and_their_connections_are_limited(server):
    ann = server.found()
    tvs = [Tv(server) for _ in range(limits.TVS.most + 1)]
    assert [pair(ann, tv.number) for tv in tvs] == ["ok"] * limits.TVS.most + ["over_limit"]
    sockets = []
    for _ in tvs:
        sockets.append(tvs[0].socket(ann.room))
        sockets[-1].next()
    assert sockets[0].until(lambda frame: frame["type"] == "bye")["code"] == "replaced"
    for socket in sockets:
        socket.ws.shutdown()
