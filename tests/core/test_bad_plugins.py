"""A stranger's instrument that fails, or has been uninstalled, costs a room only its own cards."""

import pytest

from tablehost import Change, Setup, limits
from tests.support.plugins import Buzzer, BuzzerKnobs, module_beside, registry_with

CARD = "buzzer#1"
BUZZ = {"do": "touch", "target": CARD, "action": "buzz"}


def buzzer(**parts):
    stages = {"open": ("closed", "revealed"), "closed": (), "revealed": ()}
    return type("Buzzer", (Buzzer,), {"stages": stages, **parts})()


def fail(*_):
    raise RuntimeError("the secret is swordfish")


def drawn(client):
    with client.socket("?format=html") as socket:
        opening = socket.until(lambda frame: frame["type"] == "opening")
    return {slot["key"]: slot["html"] for slot in opening["slots"]} | {"lines": opening["page"]["lines"]}


def assert_the_room_works(client):
    client.do("say", text="still here")
    cookie = {"Authorization": f"Bearer {client.token}"}
    page = client.server.request("GET", f"/r/{client.room}", headers=cookie)
    assert (page.status, "<dialog" in page.text) == (200, True)
    doors = [client.get(path).text for path in ("", *(f"/export?format={f}" for f in ("json", "md", "csv")))]
    for door in (*doors, drawn(client)["lines"]):
        assert "still here" in door
        assert "swordfish" not in door


METHODS = [
    "touch",
    "awaits",
    "close",
    "may_reveal",
    "reveal",
    "show",
    "show_to",
    "offers",
    "form",
    "form_for",
]
FAULTS = {name: {name: fail} for name in METHODS} | {
    "close_returns_nothing": {"close": lambda *_: None},
    "close_cannot_be_stored": {"close": lambda *_: Change(state="closed", data=object())},
    "show_returns_nothing": {"show": lambda *_: None},
    "show_to_takes_the_rooms_fields": {"show_to": lambda *_: {"requests": ["tea"]}},
    "show_takes_the_rooms_fields": {"show": lambda *_: {"requests": ["tea"], "labels": 3, "audience": "all"}},
}


@pytest.mark.parametrize("parts", FAULTS.values(), ids=list(FAULTS))
def test_a_card_whose_instrument_starts_to_fail_harms_nothing_and_ends(serve, caplog, parts):
    instrument = buzzer()
    server = serve(registry_with(instruments=[instrument]), moves_per_second=1000)
    ann, bo, cy = server.party("Ann", "Bo", "Cy")
    ann.do("arm", kind="buzzer")
    ann.do("arm", kind="vote", knobs={"options": ["A", "B"]})
    vars(instrument).update(parts)
    with bo.socket("?format=html") as watching:
        assert bo.post(BUZZ).json.get("code") in (None, "plugin_failed")
        cy.do("leave")
        if "reveal" in parts:
            assert ann.post({"do": "reveal", "target": CARD}).json["code"] == "plugin_failed"
        assert_the_room_works(ann)
        watching.until(lambda frame: "still here" in frame.get("lines", ""))
    assert "away" in ann.card(CARD)["can"]
    server.advance(limits.SILENCE.most)
    assert ann.card(CARD)["state"] != "open"
    assert ann.card("vote#1")["state"] == "closed"
    ann.do("away", target=CARD)
    assert " raised " in caplog.text
    assert "swordfish" not in caplog.text


@pytest.mark.parametrize("arm", [fail, lambda *_: None, lambda *_: Setup(seconds="soon")])
def test_an_arm_that_fails_is_refused_and_leaves_no_card(serve, arm):
    ann = serve(registry_with(instruments=[buzzer(arm=arm)])).found()
    assert ann.post({"do": "arm", "kind": "buzzer"}).json["code"] == "plugin_failed"
    assert ann.view()["cards"] == []


def test_a_card_that_cannot_be_stored_at_its_deadline_does_not_stop_the_game(serve):
    broken = buzzer(arm=lambda *_: Setup(seconds=1), **FAULTS["close_cannot_be_stored"])
    server = serve(registry_with(instruments=[broken]))
    ann, *_ = server.party("Ann", "Bo", "Cy")
    ann.do("load", cartridge="undercover")
    ann.do("start")
    ann.do("arm", kind="buzzer")
    server.advance(1)
    assert ann.card(CARD)["state"] == "sealed"
    assert not ann.view()["game"]["over"]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("card.html", b"{{ 1 // 0 }}"),
        ("card.html", b"{% if %}"),
        ("card.html", b"\xff"),
        ("card.css", b"\xff"),
    ],
)
def test_a_broken_template_or_style_gives_the_generic_card(serve, tmp_path, file, content):
    ann = serve(
        registry_with(instruments=[buzzer(__module__=module_beside(tmp_path, file, content))])
    ).found()
    ann.do("arm", kind="buzzer")
    assert "Buzz<" in drawn(ann)[CARD]
    ann.do(**BUZZ)
    assert_the_room_works(ann)


class Unreadable(BuzzerKnobs):
    model_post_init = fail


@pytest.mark.parametrize("upgraded", [[], [buzzer(types=(Unreadable, None, None))]], ids=["gone", "upgraded"])
def test_a_room_opens_when_no_plugin_can_read_its_cards_and_they_do_not_strand(serve, upgraded):
    server = serve(registry_with(instruments=[Buzzer()]), moves_per_second=1000)
    ann, bo = server.party("Ann", "Bo")
    ann.do("arm", kind="buzzer")
    ann.do("close", target=CARD)
    waiting = ann.do("arm", kind="buzzer")["handle"]
    bo.do("touch", target=waiting, action="buzz")
    server.registry = registry_with(instruments=upgraded)
    server.restart()
    assert_the_room_works(bo)
    assert [card["unavailable"] for card in bo.get("/export?format=json").json["cards"]] == [True, True]
    assert "unavailable" in bo.get("/export?format=md").text
    assert "cannot be shown" in drawn(bo)[waiting]
    assert "cannot be shown" in drawn(bo)["lines"]
    server.advance(limits.SILENCE.most)
    assert (ann.card(waiting)["state"], ann.card(waiting)["can"]) == ("sealed", ["away"])
    ann.do("away", target=waiting)
