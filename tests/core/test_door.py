"""Personas coming and going."""

import pytest

from tablehost import Rehearsal, limits
from tests.support.minds import puppets

CARD = {"id": "zed", "name": "Zed", "character": "A lighthouse keeper.", "manner": "Gruff."}


@pytest.fixture(scope="module")
def cast():
    return puppets()


@pytest.fixture
def room(cast):
    """Ann and Bo, with Pip as s3."""
    room = Rehearsal(cast, ["Ann", "Bo"])
    assert do(room, "s1", "invite", persona="pip").ok
    return room


def do(room, seat, do, /, **fields):
    return room.send(seat, {"do": do, **fields})


def personas(room):
    return [seat.persona for seat in room.view("s1").seats if seat.persona]


@pytest.mark.parametrize(("agree", "seated"), [(True, ["pip", "quin"]), (False, ["pip"])])
def test_a_persona_only_proposes_and_any_person_decides(room, agree, seated):
    assert do(room, "s3", "invite", persona="quin").ok
    room.restart()
    assert (room.view("s2").guest.by, personas(room)) == ("s3", ["pip"])
    assert do(room, "s3", "invite", persona="rook").code == "guest_waiting"
    assert do(room, "s3", "admit", agree=True).code == "people_only"
    assert do(room, "s2", "admit", agree=agree).ok
    assert (room.view("s2").guest, personas(room)) == (None, seated)
    assert do(room, "s2", "admit", agree=True).code == "no_guest"
    assert room.replayed() == room.room


def test_proposals_lapse_and_are_capped(room):
    for _ in range(limits.PROPOSALS.most):
        assert do(room, "s3", "invite", persona="quin").ok
        room.wait(121)
        assert room.view("s1").guest is None
    assert do(room, "s3", "invite", persona="quin").code == "over_limit"
    room.wait(600)
    assert do(room, "s3", "invite", persona="quin").ok
    assert do(room, "s1", "invite", persona="quin").ok
    assert room.view("s1").guest is None


def test_only_a_person_can_bring_in_an_undiscoverable_persona(room):
    assert do(room, "s3", "invite", persona="shade").code == "unknown_persona"
    assert "shade" not in do(room, "s3", "invite", persona="nobody").message.en
    assert do(room, "s2", "invite", persona="shade").ok


def test_who_may_send_a_persona_away(room):
    do(room, "s1", "invite", persona="rook")
    assert do(room, "s3", "retire", seat="s2").code == "unknown_seat"
    assert do(room, "s4", "retire", seat="s3").code == "people_only"
    assert do(room, "s3", "retire", seat="s4").ok
    do(room, "s1", "invite", persona="quin")
    assert do(room, "s1", "load", cartridge="undercover").ok
    assert do(room, "s3", "retire", seat="s5").code == "people_only"
    assert do(room, "s2", "retire", seat="s5").ok
    assert personas(room) == ["pip"]


def test_people_decide_whether_personas_speak_unprompted(room):
    assert room.view("s3").wake
    assert do(room, "s2", "wake", on=False).ok
    assert do(room, "s3", "wake", on=True).code == "people_only"
    assert not room.view("s3").wake
    assert "Bo" in room.view("s1").stream[-1].text.en


def test_an_adopted_persona_never_replaces_another_and_can_host(cast):
    room = Rehearsal(cast, ["Ann"])
    assert do(room, "s1", "adopt", **CARD | {"id": "pip"}).ok
    assert do(room, "s1", "adopt", **CARD | {"id": "pip"}).code == "already_here"
    assert do(room, "s1", "adopt", **CARD | {"id": "pip", "name": "Yan"}).ok
    assert do(room, "s2", "adopt", **CARD).code == "people_only"
    assert do(room, "s1", "load", cartridge="undercover").ok
    assert personas(room) == ["pip_2", "pip_3"]
    assert room.chair("s2").persona.character.en == CARD["character"]
    room.restart()
    assert room.replayed() == room.room


def test_an_adopted_persona_stays_in_its_own_room(serve, cast):
    server = serve(cast)
    ann, other = server.found(), server.found()
    ann.do("adopt", **CARD)
    ann.do("retire", seat="s2")
    server.restart()
    assert [persona["name"] for persona in ann.view()["cast"]] == ["Zed"]
    ann.do("invite", persona="zed")
    ann.do("retire", seat="s3")
    ann.do("adopt", **CARD)
    assert ann.view()["seats"][-1]["persona"] == "zed"
    assert other.view()["cast"] == []
    assert other.post({"do": "invite", "persona": "zed"}).json["code"] == "unknown_persona"
