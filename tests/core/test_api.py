import csv
import http.client
import io
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tablehost import limits
from tests.support.crowd import said_in

LUNCH = {"do": "arm", "kind": "vote", "title": "Lunch", "knobs": {"options": ["Noodles", "Salad"]}}


def pick(option, **more):
    return {"do": "touch", "target": "vote#1", "action": "pick", "options": [option], **more}


def said(lines):
    return [line["text"] for line in lines if line["kind"] == "say"]


def test_a_room_is_founded_joined_and_played_in(server):
    assert server.request("GET", "/healthz").status == 200
    ann, bo = server.party("Ann", "Bo")
    assert ann.post(LUNCH).json == {"ok": True, "handle": "vote#1"}
    assert bo.post({"id": "m1", "do": "say", "text": "hello"}).json == {"ok": True}
    view = bo.view()
    assert view["you"] == bo.seat
    assert view["seats"] == [{"id": ann.seat, "name": "Ann"}, {"id": bo.seat, "name": "Bo"}]
    assert said(view["stream"]) == ["hello"]
    assert view["game"] is None
    assert {"handle": "vote#1", "kind": "vote", "title": "Lunch", "state": "open"}.items() <= view["cards"][
        0
    ].items()


def test_a_code_is_understood_as_people_type_it(server):
    code = server.found().room
    assert server.join(f"{code[:4]}-{code[4:]}".lower(), "Bo").room == code


def test_the_seat_cookie_is_hidden_from_scripts_and_holds_the_seat(server):
    reply = server.request("POST", "/api/rooms", {"name": "Ann"})
    cookie = reply.headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    view = server.request("GET", f"/api/rooms/{reply.json['room']}", headers={"Cookie": cookie.split(";")[0]})
    assert view.json["you"] == reply.json["seat"]


def test_only_a_seats_own_token_opens_a_room(server):
    ann, other = server.found(), server.found()
    ann_left = server.join(ann.room, "Gone")
    ann_left.do("leave")
    for token in (None, "wrong", other.token, ann.seat, ann_left.token):
        for method, path, body in (("GET", "", None), ("GET", "/export", None), ("POST", "/moves", LUNCH)):
            reply = server.request(method, f"/api/rooms/{ann.room}{path}", body, token)
            assert (reply.status, reply.json["code"]) == (401, "no_seat")
    assert ann.view()["cards"] == []


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"", 400, "bad_json"),
        (b"{nope", 400, "bad_json"),
        (b"\xff\xfe", 400, "bad_json"),
        (b'{"do":"say","text":"\\ud800"}', 400, "bad_json"),
        (b"[" * 100_000, 400, "bad_json"),
        (b'{"id":{},"do":"leave"}', 400, "bad_move"),
        (b'{"do":"close","target":"vote#9"}', 404, "unknown_handle"),
        (b" " * (limits.FRAME.most + 1), 413, "too_large"),
    ],
    ids=range(8),
)
def test_a_malformed_move_gets_a_clear_refusal_and_changes_nothing(server, body, status, code):
    ann = server.found()
    before = ann.view()
    reply = ann.post(body)
    assert (reply.status, reply.json["ok"], reply.json["code"]) == (status, False, code)
    assert ann.view() == before


def test_a_refusal_is_in_the_readers_language(server):
    ann = server.found(lang="zh")
    assert "桌上没有" in ann.post(pick("Salad")).json["message"]
    assert (
        "There is no card" in ann.post(pick("Salad"), **{"Accept-Language": "en-GB,en;q=0.9"}).json["message"]
    )


def test_a_move_sent_again_changes_nothing_and_gets_the_same_answer(server):
    ann, bo = server.party("Ann", "Bo")
    early = ann.post(pick("Salad", id="early")).json
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: ann.post(LUNCH | {"id": 1}).json, range(6)))
    server.restart()
    assert [*answers, ann.post(LUNCH | {"id": 1}).json] == [{"ok": True, "handle": "vote#1"}] * 7
    assert ann.post(pick("Salad", id="early")).json == early
    assert bo.post(pick("Salad", id=1)).json == {"ok": True}
    assert ann.card("vote#1")["awaiting"] == [ann.seat]


def test_every_stored_move_is_known_when_sent_again_to_the_server_that_took_it(serve):
    (ann,) = serve(moves_per_second=1000).party("Ann")
    for n in [*range(20), *range(20)]:
        assert ann.post({"id": n, "do": "say", "text": f"line {n}"}).json["ok"]
    assert said_in(ann) == [f"line {n}" for n in range(20)]


def test_older_lines_are_paged_without_anothers_whispers(serve):
    ann, bo, cy = serve(moves_per_second=1000).party("Ann", "Bo", "Cy")
    for n in range(130):
        ann.do("say", text=str(n), **({"to": [bo.seat]} if n % 3 == 0 else {}))
    for reader, expected in ((bo, range(130)), (cy, [n for n in range(130) if n % 3])):
        lines = reader.view()["stream"]
        assert len(lines) == limits.PAGE.most
        while page := reader.get(f"/stream?before={lines[0]['id']}").json["stream"]:
            lines = page + lines
        assert said(lines) == said(reader.get("/export").json["stream"]) == [str(n) for n in expected]
    assert cy.get("/stream?before=p1").json["code"] == "unknown_line"


def test_exports_keep_text_as_text(server):
    ann = server.found("=Ann")
    ann.do("say", text="=SUM(A1)")
    ann.do("say", text="<b>[x](y)</b>\n# 标题")
    rows = list(csv.reader(io.StringIO(ann.get("/export?format=csv").body.decode("utf-8-sig"))))
    assert rows[2][2:5] == ["'=Ann", "", "'=SUM(A1)"]
    assert "\\<b\\>\\[x\\](y)\\</b\\>  \n  \\# 标题" in ann.get("/export?format=md").text
    assert ann.get("/export?format=pdf").json["field"] == "format"


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Origin": "http://evil.example"}, "wrong_origin"),
        ({"Origin": "null"}, "wrong_origin"),
        ({"Host": "evil.example", "Origin": "http://evil.example"}, "wrong_host"),
    ],
)
def test_writes_from_another_site_are_refused(server, headers, code):
    ann = server.found()
    for reply in (
        ann.post(LUNCH, **headers),
        server.request("POST", "/api/rooms", {"name": "E"}, None, headers),
    ):
        assert (reply.status, reply.json["code"]) == (403, code)


def test_beyond_loopback_creating_a_room_needs_the_operators_link(serve):
    server, phone = serve(), {"Host": "laptop.local"}

    def found(server, **headers):
        return server.request("POST", "/api/rooms", {"name": "Ann"}, headers=headers).status

    assert found(server, **phone) == found(server, **{"X-Forwarded-For": "203.0.113.9"}) == 403
    assert "Set-Cookie" not in server.request("GET", "/?key=wrong", headers=phone).headers
    link = server.request("GET", f"/?key={server.settings.operator_key}", headers=phone)
    assert found(server, **phone, Cookie=link.headers["Set-Cookie"].split(";")[0]) == 201
    assert found(serve(open=True), **phone) == 201
    assert found(serve(url="https://games.example.org")) == 403


def test_guessing_codes_is_slowed_without_troubling_those_seated(server):
    ann = server.found()
    misses = [server.request("POST", "/api/rooms/BCDFGHJK/seats", {"name": "E"}).status for _ in range(40)]
    assert (misses[0], misses[-1]) == (404, 429)
    assert server.request("POST", f"/api/rooms/{ann.room}/seats", {"name": "E"}).status == 429
    ann.do("say", text="still here")
    server.advance(60)
    assert server.join(ann.room, "Bo").seat == "s2"


def test_a_flood_of_moves_is_refused_by_name_and_can_be_sent_again(serve):
    server = serve(moves_per_second=1)
    ann = server.found()
    last = [ann.post({"id": n, "do": "say", "text": "hi"}) for n in range(20)][-1]
    assert last.status == 429
    assert "1 moves a second" in last.json["message"]
    server.advance(5)
    assert ann.post({"id": 19, "do": "say", "text": "hi"}).json["ok"]


def test_a_leave_sent_again_gets_the_same_answer(server):
    _, bo = server.party("Ann", "Bo")
    assert [bo.post({"id": 1, "do": "leave"}).json for _ in range(2)] == [{"ok": True}] * 2


def test_a_join_that_arrives_slowly_lands_in_the_room_that_the_others_are_in(server):
    ann = server.found()
    body = b'{"name": "Bo"}'
    slow = http.client.HTTPConnection(server.url.removeprefix("http://"))
    slow.request("POST", f"/api/rooms/{ann.room}/seats", body[:5], {"Content-Length": str(len(body))})
    server.request("GET", "/healthz")
    server.advance(3600)
    ann.view()
    slow.send(body[5:])
    assert slow.getresponse().status == 201
    assert [seat["name"] for seat in ann.view()["seats"]] == ["Ann", "Bo"]
    ann.do("say", text="welcome")


@pytest.mark.parametrize("picks", ["AAAAAA", "ABABAB"])
def test_of_picks_sent_at_once_from_one_seat_one_is_recorded(server, picks):
    ann, _ = server.party("Ann", "Bo")
    ann.do("arm", kind="vote", knobs={"options": ["A", "B"]})
    together = Barrier(len(picks))

    def pick(option):
        together.wait()
        return ann.post({"do": "touch", "target": "vote#1", "action": "pick", "options": [option]}).json

    with ThreadPoolExecutor(len(picks)) as pool:
        answers = list(pool.map(pick, picks))
    [counted] = [option for option, answer in zip(picks, answers, strict=True) if answer["ok"]]
    assert {answer["code"] for answer in answers if not answer["ok"]} == {"already_in"}
    assert ann.card("vote#1")["counts"] == {"A": 0, "B": 0, counted: 1}


def test_a_sheet_is_told_how_a_list_reads_and_its_text_stays_text(server):
    ann = server.found()

    def reading(path, token=ann.token):
        return server.request("POST", f"/r/{ann.room}/reading/{path}", b"<i>wolf x2, seer", token)

    assert "3 in all" in reading("deal/deck").text
    assert "&lt;i&gt;wolf" in reading("deal/deck").text
    assert [reading(path).status for path in ("deal/per", "drum/deck")] == [404, 404]
    assert reading("deal/deck", None).status == 401
