"""The deal, the vote, the board and the clock, from their sheets to their ends."""

import pytest
from playwright.sync_api import expect

from tablehost import limits

COUNT_BELLS = """
window.bells = { buzzes: 0, notes: 0 };
navigator.vibrate = () => bells.buzzes++;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { bells.notes++; start.call(this, at); };
"""


@pytest.fixture
def seats(server):
    return server.party("Ann", "Bo", "Cy")


@pytest.fixture
def ann(seats, phone):
    ann = phone()
    ann.page.add_init_script(COUNT_BELLS)
    ann.sit(seats[0])
    return ann


def arm(phone, sheet):
    phone.tap("Put it on the table", sheet)
    expect(sheet).to_be_hidden()


def test_a_deal_shows_how_its_deck_was_read_and_is_revealed(ann, seats):
    sheet = ann.sheet("deal")
    sheet.locator("[name=deck]").fill("wolf，村民×2")
    expect(sheet.locator(".reading > *")).to_have_text(["3 in all", "wolf", "村民 ×2"])
    arm(ann, sheet)
    assert [ann.peek()] == seats[0].card("deal#1")["hand"]
    ann.tap("Reveal")
    expect(ann.stream.locator(".deal__face")).to_have_count(3)


def test_a_private_vote_is_armed_and_counted_and_a_second_needs_a_title(ann, seats):
    _, bo, cy = seats
    bo.do("arm", kind="vote", audience=["s1"], knobs={"options": ["A", "B"]})
    sheet = ann.sheet("vote")
    sheet.locator("[name=options]").fill("1. Paris, France\n2. 1,000")
    sheet.locator("summary").click()
    sheet.locator("[data-field=audience]").get_by_label("Bo").check()
    ann.tap("Put it on the table", sheet)
    expect(sheet.locator("[data-field=title] .refusal")).to_contain_text("Give this one a title")
    sheet.locator("[name=title]").fill("Prize")
    arm(ann, sheet)
    ann.tap("Paris, France")
    ann.tap("Close", ann.card("s1+s2/vote#2"))
    expect(ann.stream.locator(".vote__row--leads")).to_contain_text("Paris, France")
    assert cy.view()["cards"] == []


def test_the_boards_sheet_starts_from_the_board(ann, seats):
    sheet = ann.sheet("board")
    sheet.locator("[name=text]").fill("First to five")
    sheet.locator("[name=counters]").fill("Red = 3")
    arm(ann, sheet)
    ann.tap("Red: one more")
    expect(ann.card("board#1").locator(".board__score b")).to_have_text("4")
    ann.tap("Edit")
    expect(sheet.locator("[name=text]")).to_have_value("First to five")
    sheet.locator("[name=text]").fill("First to six")
    arm(ann, sheet)
    board = seats[1].card("board#2")
    assert (board["text"], board["counters"]) == ("First to six", {"Red": 4})
    ann.tap("Put away")
    expect(ann.card("board#2")).to_have_count(0)
    expect(ann.sheet("board").locator("[name=text]")).to_have_value("")


def test_the_clock_rings_once_and_not_again_after_a_restart_or_reload(server, ann):
    arm(ann, ann.sheet("clock"))
    server.advance(61)
    expect(ann.stream).to_contain_text("Time’s up")
    rung = ann.page.evaluate("bells")
    assert rung["buzzes"] == 1
    assert rung["notes"] > 0
    server.restart()
    ann.say("back")
    expect(ann.stream).to_contain_text("back")
    assert ann.page.evaluate("bells") == rung
    ann.page.reload()
    ann.say("again")
    expect(ann.stream).to_contain_text("again")
    assert ann.page.evaluate("bells") == {"buzzes": 0, "notes": 0}


def test_no_byte_holds_anothers_hand_on_load_reload_or_paging_back(seats, phone):
    dealer, player, spectator = seats
    words = {"zebrafish", "quokka"}
    dealer.do("arm", kind="deal", knobs={"deck": sorted(words), "who": [dealer.seat, player.seat]})
    dealer.do("close", target="deal#1")
    for n in range(limits.PAGE.most + 1):
        dealer.do("say", text=str(n))
    for client, own in ((player, player.card("deal#1")["hand"]), (spectator, [])):
        screen = phone()
        screen.sit(client)
        screen.page.reload()
        screen.connected()
        screen.page.locator("#stream").evaluate("stream => stream.scrollTo(0, 0)")
        screen.page.locator("#earlier").dispatch_event("click")
        expect(screen.stream.locator(".card--deal")).to_have_count(1)
        assert [word for word in words if any(word in str(got) for got in screen.received)] == own
