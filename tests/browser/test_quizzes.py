"""The shelf, the lobby and the sheets of a person who hosts, stands in or overrules."""

import re

import pytest
from playwright.sync_api import expect

from tablehost import load_registry
from tablehost_personas import PersonaMind, Settings
from tests.support.model import ModelServer


@pytest.fixture
def model():
    with ModelServer() as served:
        yield served


@pytest.fixture
def with_model(serve, model):
    registry = load_registry()
    registry.minds["persona"] = PersonaMind(Settings("scripted", model.url))
    return serve(registry)


def seated(phone, client, lang="en"):
    each = phone(lang, url=client.server.url)
    each.sit(client)
    return each


def deposit(client, text):
    card = next(card for card in client.view()["cards"] if card.get("requests"))
    client.do("touch", target=card["handle"], action="deposit", text=text)


def test_the_shelf_gives_rules_without_loading_and_says_what_needs_a_model(server, phone):
    founder = server.found("Ann")
    ann = seated(phone, founder)
    ann.tap("Pick a game")
    werewolf, date = (ann.page.locator("#shelf li", has_text=name) for name in ("Werewolf", "Date with"))
    expect(werewolf).to_contain_text(re.compile("6–12 players.*No AI needed", re.S))
    expect(date).to_contain_text("Needs AI")
    werewolf.locator("summary").click()
    expect(werewolf.get_by_text("secret role")).to_be_visible()
    assert ann.overflowing() == []
    ann.tap(re.compile("^Date with"))
    expect(date.get_by_role("alert")).to_contain_text("connected model")
    assert founder.view()["game"] is None


def test_a_person_hosts_trivia_and_the_founder_overrules(server, phone):
    founder, host, bo, cy = server.party("Ann", "小雨", "Bo", "Cy")
    ann, hosts = seated(phone, founder), seated(phone, host, "zh")
    ann.load("Trivia")
    game = ann.card("game")
    game.get_by_text("Host: the house").click()
    ann.tap("小雨", game.get_by_role("group", name="Host"))
    expect(game).to_contain_text("Host: 小雨 · Stand-in: Ann")
    founder.do("dial", name="rounds", value=1)
    ann.tap("Start")

    hosts.table.get_by_label("题目").fill("Which city has the Gateway Arch?")
    hosts.table.get_by_label("答案").fill("St. Louis")
    hosts.table.get_by_label("你要说的话").fill("Welcome!")
    hosts.tap("说出来")
    expect(hosts.table.get_by_label("你要说的话")).to_have_count(0)
    expect(hosts.table.get_by_label("答案")).to_have_value("St. Louis")
    hosts.tap("提交")

    expect(ann.table).to_contain_text("Gateway Arch")
    assert not any("St. Louis" in got for got in ann.received)
    ann.say("Chicago")
    deposit(bo, "Saint Louis")
    deposit(cy, "st louis")
    for name in ("Ann", "Bo"):
        hosts.table.get_by_role("group", name=name).get_by_label("答错").check()
    bo.do("abort")
    expect(hosts.table.get_by_role("group", name="Bo")).to_contain_text("Saint Louis")
    expect(hosts.table).to_contain_text("要中止本局吗")
    expect(hosts.table.locator(":checked")).to_have_count(2)
    for client in (cy, founder):
        client.post({"do": "abort", "agree": False})
    hosts.tap("裁定")

    ann.tap("Overrule Bo: Right")
    expect(ann.stream).to_contain_text(re.compile("overrule", re.I))
    server.advance(5)
    expect(game).to_contain_text("Bo, Cy share the win")
    assert ann.overflowing() == hosts.overflowing() == []


def test_a_stand_in_accepts_before_writing_and_holds_the_key_to_rule(server, phone):
    founder, bo = server.party("Ann", "Bo")
    ann = seated(phone, founder)
    founder.do("load", cartridge="twenty_questions")
    founder.do("start")
    expect(ann.table.get_by_label("The secret answer")).to_have_count(0)
    ann.tap(re.compile("^Take it on"))
    ann.table.get_by_label("Its broad kind").fill("a food")
    ann.table.get_by_label("The secret answer").fill("marmalade")
    ann.tap("Hand it in")
    expect(ann.stream).to_contain_text("a food")
    bo.do("say", text="Is it sweet?")
    expect(ann.card("game")).to_contain_text("Is it sweet?")
    assert "marmalade" not in ann.page.locator("#room").inner_text()
    assert ann.peek() == "marmalade"
    ann.tap("Yes")
    expect(ann.table.locator("tr", has_text="Is it sweet?")).to_contain_text("Yes")
    assert ann.overflowing() == []


def test_a_persona_keeps_the_secret_in_twenty_questions(with_model, model, phone):
    def answer(request):
        asked = request.schema["properties"]
        if "hint" in asked:
            return {"hint": "a food", "answer": "marmalade"}
        return {"choice": "yes", "text": "Quite so."} if "choice" in asked else {"text": "On we go."}

    model.script(answer=answer)
    ann = seated(phone, with_model.found("Ann"), "zh")
    ann.load("二十问")
    ann.tap("开始")
    expect(ann.table).to_contain_text("a food")
    ann.say("是甜的吗？")
    expect(ann.table.locator("tr", has_text="是甜的吗？")).to_be_visible()
    expect(ann.stream).to_contain_text("Quite so.")
    assert ann.overflowing() == []
    assert not any("marmalade" in got for got in ann.received)
    ann.say("Is it marmalade?")
    expect(ann.card("game").locator(".game__verdict")).to_contain_text("marmalade")
    assert ann.overflowing() == []


def test_a_game_of_parts_names_them_and_ends_by_a_tap(with_model, phone):
    ann = seated(phone, with_model.found("Ann"))
    ann.load("Date with")
    expect(ann.card("game").locator("[data-part]")).to_have_count(2)
    ann.tap("End it")
    expect(ann.table.get_by_role("button", name="Start again")).to_be_visible()
    with ann.page.expect_download() as download:
        ann.table.get_by_role("link", name="Export the room").click()
    assert "plays the part" in download.value.path().read_text("utf-8")
    assert ann.overflowing() == []
