import json
import socket
from random import Random

import pytest
import websocket
from websocket import ABNF

from tablehost import limits


def whole(line, frame):
    if line["kind"] != "record" or "card" in line:
        return line
    [card] = [card for card in frame["cards"] if card["handle"] == line["about"]]
    record = {k: v for k, v in card.items() if k not in ("can", "requests")}
    return {k: v for k, v in line.items() if k != "about"} | {"card": record}


def follow(frames):
    """The view that a client holds after applying these frames."""
    view = {k: v for k, v in frames[0].items() if k != "type"}
    for frame in (frame for frame in frames if frame["type"] == "change"):
        cards = {card["handle"]: card for card in (*view["cards"], *frame.get("cards", ()))}
        lines = [whole(line, frame) for line in frame.get("stream", ())]
        view |= {k: v for k, v in frame.items() if k in view} | {
            "cards": [card for handle, card in cards.items() if handle not in frame.get("gone", ())],
            "stream": (view["stream"] + lines)[-limits.PAGE.most :],
        }
    return view


@pytest.mark.parametrize("seed", range(3))
def test_the_view_and_its_changes_add_up_to_the_view(server, seed):
    ann, bo, cy = server.party("Ann", "Bo", "Cy")
    chance = Random(seed)
    with ann.socket() as a, bo.socket() as b, cy.socket() as c:
        for n in range(150):
            target = (
                chance.choice(["", "s1+s2/"])
                + f"{chance.choice(['vote', 'deal'])}#{chance.randint(1, n // 12 + 1)}"
            )
            arm = {"do": "arm", "title": str(n), "audience": chance.choice([None, None, ["s1", "s2"]])}
            moves = [
                {"do": "say", "text": str(n), "to": chance.choice([None, ["s2"]])},
                arm | {"kind": "vote", "knobs": {"options": ["A", "B"], "anon": n % 2 == 0}},
                arm | {"kind": "deal", "knobs": {"deck": ["x", "y", "z"]}},
                {"do": "touch", "target": target, "action": "pick", "options": ["A"]},
                {"do": chance.choice(["close", "reveal", "away"]), "target": target},
            ]
            chance.choice([a, b, c]).send(chance.choice(moves))
        c.send({"do": "leave"})
        assert c.until(lambda frame: frame["type"] == "bye")["code"] == "no_seat"
        for _ in range(2):
            for line in (a, b):
                line.send({"id": "end", "do": "nothing"})
                line.until(lambda frame: frame.get("id") == "end")
        assert follow(a.frames) == ann.view()
        assert follow(b.frames) == bo.view()


def test_a_seat_gets_no_frame_at_all_for_what_it_may_not_see(server):
    ann, bo, cy = server.party("Ann", "Bo", "Cy")
    with cy.socket() as line:
        ann.do("say", text="psst", to=[bo.seat])
        handle = ann.do("arm", kind="vote", audience=[bo.seat], knobs={"options": ["A", "B"]})["handle"]
        bo.do("touch", target=handle, action="pick", options=["A"])
        ann.do("away", target=handle)
        ann.do("say", text="aloud")
        assert line.next()["type"] == "view"
        assert [(said["id"], said["text"]) for said in line.next()["stream"]] == [("4", "aloud")]


def test_a_change_holds_a_card_once_and_only_its_holders_get_its_buttons(server):
    ann, bo = server.party("Ann", "Bo")
    with ann.socket() as a, bo.socket() as b, ann.socket("?format=html") as c, bo.socket("?format=html") as d:
        ann.do("arm", kind="roll", title="<!--can-->")
        changes = [line.until(lambda frame: frame["type"] == "change") for line in (a, b, c, d)]
    assert [json.dumps(change).count("<!--can-->") for change in changes[:2]] == [1, 1]
    assert [follow(line.frames) for line in (a, b)] == [ann.view(), bo.view()]
    assert [change["slots"][0]["html"].count("Put away") for change in changes[2:]] == [1, 0]


def test_bad_frames_are_answered_in_order_and_the_socket_goes_on(server):
    with server.found().socket() as line:
        for frame in (
            {"do": "say", "text": "one"},
            "{",
            " " * (limits.FRAME.most + 1),
            {"do": "say", "text": "two"},
        ):
            line.send(frame)
        assert [line.answer().get("code") for _ in range(4)] == [None, "bad_json", "too_large", None]


def test_a_frame_far_over_the_limit_closes_the_socket(server):
    ann = server.found()
    with ann.socket() as line:
        line.next()
        line.send("x" * (8 * limits.FRAME.most + 1))
        opcode, data = line.ws.recv_data()
        assert (opcode, int.from_bytes(data[:2])) == (websocket.ABNF.OPCODE_CLOSE, 1009)
    ann.do("say", text="the room is fine")


def test_a_move_may_come_in_pieces_with_a_ping_between_them(server):
    move = json.dumps({"id": "甲", "do": "say", "text": "你好"}, ensure_ascii=False).encode()
    cut = move.index("甲".encode()) + 1
    with server.found("Ann").socket() as line:
        line.next()
        line.ws.send_frame(ABNF.create_frame(move[:cut], ABNF.OPCODE_TEXT, fin=0))
        line.ws.ping("there?")
        while (frame := line.ws.recv_frame()).opcode != ABNF.OPCODE_PONG:
            pass
        assert frame.data == b"there?"
        line.ws.send_frame(ABNF.create_frame(move[cut:], ABNF.OPCODE_CONT))
        assert line.answer() == {"type": "answer", "id": "甲", "ok": True}


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (b"\x81\x81\0\0\0\0\xff", 1007),
        (b"\x81\x02{}", 1002),
        (b"\x80\x82\0\0\0\0{}", 1002),
        (b"\x01\x81\0\0\0\0{\x80\xff" + (8 * limits.FRAME.most).to_bytes(8), 1009),
    ],
    ids=["not UTF-8", "unmasked", "a piece of nothing", "pieces far over the limit"],
)
def test_a_frame_that_breaks_the_protocol_closes_the_socket_with_its_code(server, sent, code):
    with server.found("Ann").socket() as line:
        line.next()
        line.ws.sock.sendall(sent)
        while (frame := line.ws.recv_frame()).opcode != ABNF.OPCODE_CLOSE:
            pass
        assert int.from_bytes(frame.data[:2]) == code
        assert line.ws.sock.recv(1) == b""


def test_a_socket_needs_the_token_and_our_own_origin(server):
    ann = server.found()
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        ann.socket(origin="http://evil.example")
    ann.token = "wrong"
    with pytest.raises(websocket.WebSocketBadStatusException, match="401"):
        ann.socket()
    with ann.socket("?format=html") as line:
        assert line.next()["code"] == "no_seat"


def test_closing_a_socket_ends_the_connection_with_no_http_after_it(server):
    with server.found().socket() as line:
        line.next()
        line.ws.send_close()
        rest = b"".join(iter(lambda: line.ws.sock.recv(4096), b""))
        assert rest.endswith(b"\x88\x02\x03\xe8")


def test_a_client_that_stops_reading_is_dropped_and_holds_up_nobody(serve):
    ann, bo = serve(moves_per_second=10_000).party("Ann", "Bo")
    with bo.socket(sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)]) as deaf:
        body = json.dumps({"do": "say", "text": "字" * 8000}).encode()
        assert all(ann.post(body).status == 200 for _ in range(500))
        received = sum(map(len, iter(lambda: deaf.ws.sock.recv(1 << 20), b"")))
        assert received < 500 * 24_000


def test_a_seats_oldest_connection_gives_way_at_the_limit(server):
    ann = server.found()
    lines = [ann.socket() for _ in range(limits.SOCKETS.most + 1)]
    assert lines[0].until(lambda frame: frame["type"] == "bye")["code"] == "replaced"
    ann.do("say", text="hi")
    for line in lines[1:]:
        with line:
            assert line.until(lambda frame: frame["type"] == "change")["stream"][0]["text"] == "hi"


def test_a_view_larger_than_the_backlog_still_arrives(server):
    ann = server.found()
    options = [f"{n:03}" + "x" * 197 for n in range(500)]
    for _ in range(16):
        ann.do("close", target=ann.do("arm", kind="vote", knobs={"options": options})["handle"])
    assert len(ann.get().body) > limits.BACKLOG.most
    with ann.socket(skip_utf8_validation=True) as line:
        assert len(line.next()["cards"]) == 8
