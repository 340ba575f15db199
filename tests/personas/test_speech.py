"""A persona in a room, through the real SDK and a loopback endpoint."""

import pytest

from tablehost import Rehearsal, load_registry
from tablehost_personas import PersonaMind, Settings
from tests.support.model import ModelServer, says


@pytest.fixture
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture
def room(model):
    registry = load_registry()
    registry.minds["persona"] = PersonaMind(Settings("scripted", model.url))
    room = Rehearsal(registry, ["Ann", "Bo", "Cy"])
    room.send("s1", {"do": "invite", "persona": "marlow"})
    room.think()
    return room


def arm(kind, **knobs):
    return {"do": "arm", "kind": kind, "knobs": knobs}


def reply_to(room, text):
    assert room.send("s1", {"do": "say", "text": text}).ok
    assert room.think()
    return [line.text.en for line in room.view("s2").stream if (line.kind, line.seat) == ("say", "s4")]


def by_the_news(request):
    """Announces success unless it is told of a refusal, as a model would."""
    return {"line": "That did not work." if "REFUSED" in request.text else "All set."}


def test_one_request_puts_roles_a_vote_and_a_scoreboard_on_the_table_in_one_turn(model, room):
    moves = [
        arm("deal", deck=["wolf", "sheep", "sheep"]),
        arm("vote", options=["Ann", "Bo", "Cy"]),
        arm("board", counters=["Ann", "Bo", "Cy"]),
    ]
    model.script(prop={"wanted": True}, act={"moves": moves}, speech=by_the_news)
    assert reply_to(room, "Role cards, a vote and a scoreboard, please.") == ["All set."]
    assert sorted(card["kind"] for card in room.view("s2").cards) == ["board", "deal", "vote"]
    assert len(model.asked("act")) == 1
    assert max(request.text.count("Done:") for request in model.asked("speech")) == 3


def test_a_refused_arm_is_never_announced_as_done(model, room):
    model.script(
        prop={"wanted": True}, act={"moves": [arm("deal", deck=["wolf", "sheep"])]}, speech=by_the_news
    )
    assert reply_to(room, "Deal us roles.") == ["That did not work."]
    assert room.view("s2").cards == []
    assert "All" not in str(room.drafts)


def test_reasoning_that_is_split_across_chunks_is_never_shown(model, room):
    thought = ("<th", "ink>The word is ", 'walrus. {"to": null, "line": "walrus"}', "</thi", "nk>")
    model.script(speech=lambda request: says(*thought, *request.filled({"line": "Ask me anything."})))
    assert reply_to(room, "What is the word?") == ["Ask me anything."]
    assert any(text for _, text in room.drafts)
    assert all("Ask me anything.".startswith(text or "") for _, text in room.drafts)
