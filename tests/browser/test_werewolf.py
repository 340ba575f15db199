"""A wolf and a villager play Werewolf by tapping, with no model. The other seats use the API."""

import re

import pytest
from playwright.sync_api import expect

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "小雨")
PLOT = "Bite the quokka first"


@pytest.fixture
def village(server):
    """The seats by role, as the first night falls."""
    seats = server.party(*NAMES)
    seats[0].do("load", cartridge="werewolf")
    roles = {}
    for seat, name in zip(seats, NAMES, strict=True):
        seat.name = name
        seat.do("sit", playing=True)
    seats[0].do("start")
    for seat in seats:
        (role,) = next(card["hand"] for card in seat.view()["cards"] if card["kind"] == "deal")
        roles.setdefault(role, []).append(seat)
    server.advance(20)
    return roles


def run_out(server, seat):
    server.advance(seat.view()["game"]["deadline"] - server.now() + 0.1)


def vote(seat, *options):
    card = next(card for card in seat.view()["cards"] if card.get("requests"))
    seat.do("touch", target=card["handle"], action="pick", options=[each.seat for each in options])


def at_a_glance(phone):
    """All that the screen says, but for the clocks."""
    return re.sub(r"\d+:\d\d", "", phone.page.title() + phone.page.locator("#room").inner_text())


def look(phone):
    phone.card("game").locator("[data-lift]").click()


def test_a_wolf_and_a_villager_play_to_the_end_on_screens_that_look_alike(server, village, phone):
    (wolf, mate), (villager,) = village["wolf"], village["villager"]
    (seer,), (witch,), (hunter,) = village["seer"], village["witch"], village["hunter"]
    wolfs, villagers = phone(), phone()
    wolfs.sit(wolf)
    villagers.sit(villager)
    assert (wolfs.peek(), villagers.peek()) == ("wolf", "villager")
    mate.do("say", text=PLOT, channel="pack")
    expect(wolfs.stream).to_contain_text(PLOT)
    assert at_a_glance(wolfs) == at_a_glance(villagers)

    # Under the cover the only way out is to the pack, and a draft stays on its own side.
    look(wolfs)
    expect(wolfs.stream.get_by_text(PLOT)).to_be_visible()
    wolfs.page.locator("#draft").fill("The seer")
    wolfs.tap("Everyone")
    expect(wolfs.page.locator("#draft")).to_have_value("")
    expect(wolfs.stream.get_by_text(PLOT)).to_be_hidden()
    wolfs.tap("Private")
    expect(wolfs.page.locator("#draft")).to_have_value("The seer")
    wolfs.tap("Send")
    expect(wolfs.stream).to_contain_text("The seer")
    assert "The seer" in [line.get("text") for line in mate.view()["stream"]]

    wolfs.tap(seer.name, wolfs.table)
    look(villagers)
    villagers.tap(wolf.name, villagers.table)
    expect(villagers.table.locator("[data-private][data-owed]")).to_have_count(0)
    assert at_a_glance(wolfs) == at_a_glance(villagers)
    for _ in ("night", "midnight"):
        run_out(server, wolf)
    vote(seer)

    for each in (wolfs, villagers):
        expect(each.stream).to_contain_text(f"{seer.name} is out")
    assert [channel["name"] for channel in seer.view()["channels"]] == ["graveyard"]
    phones, living = {wolf.seat: wolfs, villager.seat: villagers}, (wolf, mate, villager, witch, hunter)
    for _ in living:
        (speaker,) = (seat for seat in living if [seat.seat] == wolf.view()["game"]["awaiting"])
        if speaker.seat in phones:
            phones[speaker.seat].tap("I've spoken")
            expect(phones[speaker.seat].table.get_by_role("button", name="I've spoken")).to_have_count(0)
        else:
            speaker.do("spoken")
    for seat in (mate, hunter):
        vote(seat, witch)
    vote(witch, mate)
    for each in (wolfs, villagers):
        each.tap(witch.name, each.table)

    for each in (wolfs, villagers):
        expect(each.card("game")).to_contain_text("The wolves win")
        expect(each.card("game").locator("li[data-won]")).to_have_count(2)
        expect(each.page.locator("#targets")).to_be_hidden()
        assert each.overflowing() == []
    assert not any(PLOT in got or "The seer<" in got for got in villagers.received)


def test_a_line_begun_for_the_pack_is_refused_once_the_pack_is_gone(server, village, phone):
    wolf = village["wolf"][0]
    founder = next(seat for seats in village.values() for seat in seats if seat.name == NAMES[0])
    wolfs = phone()
    wolfs.sit(wolf)
    wolfs.tap("Private")
    wolfs.page.locator("#draft").fill(PLOT)
    founder.do("abort")
    expect(wolfs.table.locator('[data-phase="aborted"]')).to_be_visible()
    expect(wolfs.table.locator("[data-won]")).to_have_count(0)
    wolfs.tap("Send")
    expect(wolfs.page.locator("#toast")).to_contain_text("channel has closed")
    expect(wolfs.page.locator("#toast")).not_to_contain_text("pack")
    wolfs.tap("Everyone")
    expect(wolfs.page.locator("#draft")).to_have_value("")
    assert PLOT not in village["seer"][0].get().text
