"""What people see of personas and of each other's talk, on a phone."""

import csv
import io
import json
import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tablehost import REACTIONS, limits, load_registry
from tablehost_personas import PersonaMind, Settings
from tests.support.model import ModelServer, status


@pytest.fixture
def model():
    with ModelServer() as served:
        yield served


@pytest.fixture
def server(serve, model):
    registry = load_registry()
    registry.minds["persona"] = PersonaMind(Settings("scripted", model.url))
    return serve(registry)


def seated(phone, client, lang="en"):
    each = phone(lang)
    each.sit(client)
    return each


def from_drawer(each, dialog):
    each.page.locator('.composer [data-open="drawer"]').click()
    each.page.locator(f'#drawer [data-open="{dialog}"]').click()
    return each.page.locator(f"#{dialog}")


def card(**fields):
    fields = {"description": "Keeps a garden.", "personality": "Dry.", **fields}
    return json.dumps({"spec": "chara_card_v2", "data": fields}).encode()


def test_without_a_model_the_picker_says_how_to_connect_one(serve, phone):
    registry = load_registry()
    registry.minds["persona"] = PersonaMind(None)
    server = serve(registry)
    ann = phone(url=server.url)
    ann.sit(server.found("Ann"))
    ann.tap("Invite an AI host")
    expect(ann.page.locator("#cast")).to_contain_text("TABLEHOST_MODEL")
    expect(ann.page.locator("#cast .persona")).to_have_count(len(registry.personas))
    expect(ann.page.locator("#cast .persona__invite:enabled")).to_have_count(0)
    assert ann.overflowing() == []


def test_a_persona_is_invited_streams_its_line_fails_visibly_and_is_sent_away(server, model, phone):
    client = server.found("Ann")
    ann = seated(phone, client)
    ann.tap("Invite an AI host")
    ann.page.get_by_role("switch", name="Personas may speak up unasked").click()
    ann.tap(re.compile("^Marlow"))
    expect(ann.page.locator("#status")).to_contain_text("scripted reads this room")
    assert client.view()["wake"] is False

    seen = threading.Event()

    def halting(request):
        reply = request.filled({"line": "Welcome aboard, all of you, and do sit <b>down</b>."})
        cut = reply.index("</b>")

        def chunks():
            yield request.delta(content=reply[:cut])
            seen.wait(20)
            yield from (request.delta("stop", content=reply[cut:]), "data: [DONE]\n\n")

        request.stream(chunks())

    model.script(speech=lambda request: halting if "ahoy" in request.text else {})
    box = ann.page.locator("#draft")
    box.press_sequentially("ahoy @ma")
    box.press("Enter")
    expect(box).to_have_value("ahoy @Marlow ")
    box.press("Enter")
    expect(ann.stream.locator("mark")).to_have_text("@Marlow")
    draft = ann.page.locator('#drafts[aria-hidden="true"] .line__body')
    expect(draft).to_contain_text("Welcome aboard")
    drafted = draft.bounding_box()
    seen.set()
    line = ann.stream.locator(".line", has_text="do sit <b>down</b>.")
    expect(line.locator(".ai")).to_have_text("AI")
    expect(draft).to_have_count(0)
    said = line.locator(".line__body").bounding_box()
    assert (said["x"], said["y"] + said["height"]) == pytest.approx(
        (drafted["x"], drafted["y"] + drafted["height"]), abs=1
    )

    model.script(speech=status(401))
    ann.say("@Marlow again?")
    expect(ann.page.locator("#status")).to_contain_text(re.compile("AI cannot answer: .*401"))
    ann.page.locator("#status").click()
    ann.page.get_by_text("Model usage and budget").click()
    total = client.get("/usage").json["total"]
    assert total["calls"] >= 2
    expect(ann.page.locator("#spent tfoot td").first).to_have_text(str(total["calls"]))
    expect(ann.page.locator("#spent")).to_contain_text(f"{Settings.budget:,} tokens")
    assert ann.overflowing() == []
    ann.tap("Send Marlow away")
    expect(ann.page.locator("#status")).to_be_hidden()
    ann.page.reload()
    expect(line.locator(".ai")).to_have_text("AI")


def test_a_nameless_card_is_named_seated_and_downloaded_under_its_chinese_name(server, phone):
    ann = seated(phone, server.found("安", "zh"), "zh")
    picker = from_drawer(ann, "cast")

    def choose(data):
        file = {"name": "card.json", "mimeType": "application/json", "buffer": data}
        picker.locator("[type=file]").set_input_files(file)

    choose(b"a shopping list")
    expect(picker.get_by_role("alert")).to_contain_text("这不是角色卡")
    choose(card(name=""))
    picker.get_by_label("这个角色叫什么名字？").fill("龙胆")
    ann.tap("请它入座")
    expect(picker).to_be_hidden()
    ann.page.locator("#status").click()
    with ann.page.expect_download() as downloading:
        picker.get_by_role("link", name="下载 龙胆 的角色卡").click()
    assert downloading.value.suggested_filename == "tablehost-龙胆.json"
    assert json.loads(Path(downloading.value.path()).read_bytes())["data"]["name"] == "龙胆"
    ann.tap("请 龙胆 离开")
    ann.tap(re.compile("^龙胆"), from_drawer(ann, "cast"))
    expect(ann.page.locator("#headcount")).to_have_text("2")


def test_cards_and_usage_are_refused_to_those_who_may_not_have_them(server):
    ann, *_ = server.party("Ann", "Bo", "Cy")
    path = f"/api/rooms/{ann.room}/personas"
    assert server.request("POST", path, card(name="Fern")).status == 401
    assert server.request("GET", f"/api/rooms/{ann.room}/usage").status == 401
    assert server.request("GET", f"{path}/marlow").status == 401
    declared = {"Content-Length": str(limits.CHARACTER_CARD.most + 2)}
    assert server.request("POST", path, b"", ann.token, declared).json["code"] == "too_large"
    large = card(name="Fern", avatar="x" * limits.FRAME.most)
    assert server.request("POST", path, large, ann.token).json["ok"]
    (own,) = ann.view()["cast"]
    assert ann.get(f"/personas/{own['id']}").json["data"]["description"] == "Keeps a garden."
    assert server.found("Zed").get(f"/personas/{own['id']}").status == 404
    ann.do("load", cartridge="undercover")
    assert ann.get("/usage").json["code"] == "game_on"


def test_a_proposed_guest_waits_for_a_person(serve, phone):
    class Sociable(PersonaMind):
        def think(self, chair):
            view = chair.view()
            if chair.persona.id == "marlow" and not view.guest and not chair.memory():
                chair.send({"do": "invite", "persona": "pip"}, lambda answer: {"asked": True})

    registry = load_registry()
    registry.minds["persona"] = Sociable(Settings("unused"))
    server = serve(registry)
    client = server.found("Ann")
    ann = phone(url=server.url)
    ann.sit(client)
    client.do("invite", persona="marlow")
    expect(ann.page.locator("#guest")).to_contain_text("Marlow would like to bring in Pip")
    expect(ann.page.locator("#headcount")).to_have_text("2")
    ann.tap("Let them in")
    expect(ann.page.locator("#headcount")).to_have_text("3")
    expect(ann.page.locator("#guest")).to_have_count(0)


def test_people_talk_about_a_card_react_and_go_around(server, phone):
    first, second, cy = server.party("Ann", "Bo", "Cy")
    ann, bo = seated(phone, first), seated(phone, second)
    first.do("arm", kind="vote", title="Lunch", knobs={"options": ["Noodles", "Salad"]})
    ann.tap("Talk about this card")
    expect(ann.page.locator("#about")).to_have_text("About: Lunch")
    ann.say("Hurry, @Bo")
    expect(ann.page.locator("#about")).to_be_hidden()
    line = bo.stream.locator(".line--calls")
    expect(line.locator(".line__about")).to_have_text("Lunch")

    emoji = REACTIONS[0]
    cy.do("say", text="Coming")
    bo.stream.locator('.line:has-text("Coming") .line__respond[tabindex="0"]').press("ArrowUp")
    expect(line.locator(".line__respond")).to_be_focused()
    line.locator(".line__text").click()
    bo.tap(emoji, bo.page.locator("#respond"))
    ann.tap(f"{emoji} Bo")
    expect(line.locator('.reaction[aria-pressed="true"]')).to_have_text(f"{emoji} Bo, Ann")
    expect(bo.stream.get_by_text("Hurry")).to_have_count(1)
    rows = csv.reader(io.StringIO(cy.get("/export?format=csv").text))
    assert ["Hurry, @Bo", f"{emoji} Bo, Ann"] in [row[-2:] for row in rows]
    assert f"  - {emoji} Bo, Ann" in cy.get("/export?format=md").text

    from_drawer(ann, "go-around").get_by_label("Question").fill("Best meal?")
    ann.tap("Start the go-around")
    expect(bo.page.locator("#around")).to_contain_text("Still to speak: Bo, Cy")
    expect(bo.page.get_by_role("button", name="End", exact=True)).to_have_count(0)
    expect(ann.page.get_by_role("button", name="Pass", exact=True)).to_have_count(0)
    assert bo.overflowing() == []
    bo.tap("Pass")
    expect(ann.page.locator("#around")).to_contain_text("Still to speak: Cy")
    ann.tap("End")
    expect(bo.page.locator("#around")).to_have_count(0)
