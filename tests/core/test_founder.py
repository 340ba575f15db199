"""The founder's controls, moving a seat, and late arrivals."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from tablehost import Rehearsal, limits
from tablehost.ledger.rows import LedgerError
from tests.support.serving import Client

VOTE = {"kind": "vote", "knobs": {"options": ["a", "b"]}}


@pytest.fixture
def party(server):
    return server.party("Ann", "Bo", "Cy")


def refusal(client, do, **fields):
    return client.post({"do": do, **fields}).json.get("code")


def notices(client):
    return [line["text"] for line in client.view()["stream"] if line["kind"] == "notice"]


def pick(client, handle):
    client.do("touch", target=handle, action="pick", options=["a"])


def offer(client, seat):
    return client.server.request(
        "POST", f"/api/rooms/{client.room}/seats/{seat}/transfer", token=client.token
    )


def accept(client, secret, token=None):
    return client.server.request("POST", f"/api/rooms/{client.room}/transfers", {"secret": secret}, token)


def delete(client):
    return client.server.request("DELETE", f"/api/rooms/{client.room}", token=client.token)


def farewell(socket):
    return socket.until(lambda frame: frame["type"] == "bye")["code"]


def test_the_controls_are_the_founders_until_handed_over(party):
    ann, bo, cy = party
    about = {"seat": cy.seat}
    moves = {"pause": {}, "resume": {}, "add_time": {"seconds": 5}, "lock": {"on": True}}
    for do, fields in (moves | {"skip": about, "remove": about, "hand_over": about}).items():
        assert refusal(bo, do, **fields) == "not_yours"
    assert delete(bo).status == offer(bo, cy.seat).status == 403
    assert refusal(ann, "hand_over", seat="s9") == "unknown_seat"
    ann.do("hand_over", seat=bo.seat)
    assert notices(cy)[-1] == "Ann made Bo the founder."
    assert [refusal(ann, "pause"), refusal(bo, "pause")] == ["not_yours", None]


def test_a_pause_holds_every_deadline_through_a_restart(server, party):
    ann, bo, _ = party

    def deadlines():
        view = bo.view()
        return [bo.card(clock)["deadline"], view["around"]["deadline"], view["game"]["deadline"]]

    clock = ann.do("arm", kind="clock", knobs={"seconds": 60})["handle"]
    vote = ann.do("arm", kind="vote", knobs={"options": ["a", "b"], "anon": True})["handle"]
    pick(bo, vote)
    ann.do("go_around")
    ann.do("load", cartridge="undercover")
    before = deadlines()
    ann.do("pause")
    server.advance(2000)
    server.restart()
    assert bo.view()["paused"]
    assert deadlines() == before
    ann.do("resume")
    server.restart()
    server.advance(1)
    assert deadlines() == pytest.approx([at + 2000 for at in before], abs=20)
    assert (bo.view()["game"]["phase"], bo.card(vote)["state"]) == ("lobby", "open")
    server.advance(60)
    assert bo.card(clock)["state"] != "open"
    assert bo.view()["game"]["phase"] != "lobby"


def test_a_countdown_armed_in_a_pause_starts_when_the_pause_runs_out(server, party):
    ann, bo, _ = party
    ann.do("pause")
    server.advance(100)
    clock = bo.do("arm", kind="clock", knobs={"seconds": 60})["handle"]
    server.advance(limits.PAUSE.most)
    assert bo.view()["paused"] is None
    assert bo.card(clock)["deadline"] == pytest.approx(server.now() + 60, abs=20)


def test_the_heir_of_a_founder_who_leaves_in_a_pause_resumes(party):
    ann, bo, _ = party
    ann.do("pause")
    ann.do("leave")
    bo.do("resume")
    assert bo.view()["paused"] is None


def test_added_time_reaches_cards_and_the_game(party):
    ann, bo, _ = party
    clock = bo.do("arm", kind="clock", knobs={"seconds": 60})["handle"]
    ann.do("load", cartridge="undercover")
    before = bo.card(clock)["deadline"], bo.view()["game"]["deadline"]
    ann.do("add_time", seconds=45)
    assert (bo.card(clock)["deadline"], bo.view()["game"]["deadline"]) == (before[0] + 45, before[1] + 45)


def test_a_skip_ends_public_waits_and_tells_nothing_of_the_others(party):
    ann, bo, cy = party
    unawaited = ann.post({"do": "skip", "seat": cy.seat}).json
    private = bo.do("arm", **VOTE, audience=[cy.seat])["handle"]
    blind = bo.do("arm", kind="vote", title="x", knobs={"options": ["a", "b"], "anon": True})["handle"]
    assert ann.post({"do": "skip", "seat": cy.seat}).json == unawaited
    assert unawaited["code"] == "not_awaited"
    public = bo.do("arm", **VOTE, title="y")["handle"]
    ann.do("go_around", who=[cy.seat])
    for voter in (ann, bo):
        pick(voter, public)
        pick(voter, blind)
    ann.do("skip", seat=cy.seat)
    assert [cy.card(handle)["state"] == "open" for handle in (public, private, blind)] == [False, True, True]
    assert cy.view()["around"] is None
    assert "Ann skipped Cy." in notices(bo)


def test_every_game_ends_properly_however_it_is_skipped_and_paused(registry):
    skipped = 0
    for id, cartridge in registry.cartridges.items():
        if not cartridge.book.flow or cartridge.needs_model:
            continue
        chance = Random(id)
        room = Rehearsal(registry, [f"P{n}" for n in range(max(3, cartridge.players[0]))])
        assert room.send("s1", {"do": "load", "cartridge": id}).ok
        for seat in room.room.seats:
            room.send(seat, {"do": "sit", "playing": True})
        assert room.send("s1", {"do": "start"}).ok
        for _ in range(400):
            if room.room.game.over:
                break
            if chance.random() < 0.2:
                before = room.view(None).game["phase"]
                assert room.send("s1", {"do": "pause"}).ok
                room.wait(900)
                assert room.send("s1", {"do": "resume"}).ok
                assert room.view(None).game["phase"] == before
            if chance.random() < 0.7 and (awaited := room.view(None).game["awaiting"]):
                answer = room.send("s1", {"do": "skip", "seat": chance.choice(awaited)})
                skipped += answer.ok
                if answer.ok:
                    continue
            room.wait(room.room.due - room.now)
        assert room.room.game.over, id
        assert not room.room.game.halted, id
        assert "broken" not in str([event for _, event in room.history if type(event).__name__ == "Noted"]), (
            id
        )
    assert skipped > 20


def test_a_removed_player_is_told_and_the_locked_door_keeps_them_out(server):
    ann, *_, ed = server.party("Ann", "Bo", "Cy", "Di")
    ann.do("load", cartridge="undercover")
    ann.do("start")
    with ed.socket() as socket:
        socket.next()
        ann.do("remove", seat=ed.seat)
        assert farewell(socket) == "removed"
    assert ed.get().status == 401
    assert ed.seat not in ann.view()["game"]["living"]
    ann.do("lock", on=True)
    server.restart()
    turned_away = server.request("POST", f"/api/rooms/{ann.room}/seats", {"name": "Di"})
    assert (turned_away.status, turned_away.json["code"]) == (403, "room_locked")
    assert "The door is locked." in server.request("GET", f"/r/{ann.room}").text
    ann.do("lock", on=False)
    assert server.join(ann.room, "Di").view()["locked"] is False


def test_a_seat_moves_once_with_its_secrets_and_the_old_token_dies(server, party):
    ann, bo, cy = party
    cy.do("say", text="zebra", to=[bo.seat])
    ann.do("lock", on=True)
    secret = offer(ann, bo.seat).json["secret"]
    assert secret not in ann.get().text
    assert accept(ann, secret, ann.token).json["code"] == "seated_already"
    with bo.socket() as socket:
        socket.next()
        moved = Client(server, **accept(ann, secret).json)
        assert farewell(socket) == "seat_moved"
    server.restart()
    assert moved.seat == bo.seat
    assert "zebra" in moved.get().text
    assert (bo.get().status, accept(ann, secret).status) == (401, 410)
    assert "Bo's seat moved" in notices(cy)[-1]


def test_a_link_dies_with_time_a_newer_link_or_its_makers_office(server, party):
    ann, bo, cy = party
    old, new = (offer(bo, bo.seat).json["secret"] for _ in range(2))
    assert accept(bo, old).status == 410
    server.advance(limits.TRANSFER.most)
    assert accept(bo, new).status == 410
    secret = offer(ann, bo.seat).json["secret"]
    ann.do("hand_over", seat=cy.seat)
    assert accept(bo, secret).status == 410


def test_someone_stands_in_for_a_silent_founder_but_cannot_take_their_secrets(server, party):
    ann, bo, cy = party
    ann.do("pause")
    bo.do("take_over")
    cy.do("object")
    server.advance(limits.TAKE_OVER.most)
    assert bo.view()["founder"] == ann.seat
    bo.do("take_over")
    server.advance(limits.TAKE_OVER.most)
    bo.do("resume")
    assert delete(bo).status == offer(bo, ann.seat).status == 403
    assert refusal(bo, "remove", seat=ann.seat) == "not_yours"
    ann.do("take_over")
    assert (bo.view()["founder"], bo.view()["absent"]) == (ann.seat, None)
    bo.do("take_over")
    server.advance(limits.TAKE_OVER.most)
    bo.do("leave")
    assert offer(ann, cy.seat).status == 201


def test_deleting_erases_every_row_of_that_room_alone(server, party):
    ann, bo, _ = party
    other = server.found("Di")
    bo.post({"id": "m", "do": "say", "text": "zebra crossing"})
    pick(bo, ann.do("arm", kind="vote", knobs={"options": ["a", "b"], "anon": True})["handle"])
    with bo.socket() as socket:
        socket.next()
        assert delete(ann).json == {"ok": True}
        assert farewell(socket) == "room_deleted"
    assert (ann.get().status, other.get().status) == (404, 200)
    assert not [file for file in server.path.parent.glob("rooms0.db*") if b"zebra" in file.read_bytes()]
    server.stop()
    with closing(sqlite3.connect(server.path)) as db:
        dump = "\n".join(db.iterdump())
    assert other.room in dump
    assert ann.room not in dump


def test_a_room_that_cannot_be_erased_goes_on(server, party, monkeypatch):
    def fail(room):
        raise LedgerError("The disk is full.")

    monkeypatch.setattr(server.ledger, "erase", fail)
    assert delete(party[0]).status == 503
    party[1].do("say", text="still here")


def test_a_late_arrival_is_told_to_watch_and_plays_the_next_game(server):
    ann, *_ = server.party("Ann", "Bo", "Cy", "Di")
    ann.do("load", cartridge="undercover")
    ann.do("start")
    late = server.join(ann.room, "Ed")
    assert "watch this one and join the next" in late.get().text
    assert late.seat not in late.view()["game"]["living"]
    ann.do("abort")
    ann.do("rematch")
    assert late.seat in late.view()["game"]["living"]
