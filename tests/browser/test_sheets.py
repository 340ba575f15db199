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


def test_every_knob_has_a_blank_on_its_sheet(registry, ann):
    for kind, instrument in registry.instruments.items():
        blanks = ann.page.locator(f'#sheet-{kind} [data-within="knobs"]:has(input, textarea)')
        named = blanks.evaluate_all("blanks => blanks.map(blank => blank.dataset.field)")
        assert sorted(named) == sorted(instrument.knobs.model_fields)


def test_seats_are_found_in_a_crowd(serve, phone):
    server = serve(open=True)
    founder, zoe, *_ = server.party("Ann", "Zoë", *(f"Guest {n}" for n in range(198)))
    ann = phone(url=server.url)
    ann.sit(founder)
    sheet = ann.sheet("vote")
    sheet.locator("[name=options]").fill("A, B")
    who = sheet.locator("[data-field=who]")
    assert who.bounding_box()["height"] < ann.page.viewport_size["height"] / 2
    search = who.get_by_role("searchbox")
    search.fill("guest 19")
    who.get_by_text("All", exact=True).click()
    search.fill("zoe")
    search.press("Enter")
    expect(who.locator(".pick:visible")).to_have_text(["Zoë"])
    who.get_by_label("Zoë").check()
    expect(who.locator("output")).to_have_text("10 chosen")
    arm(ann, sheet)
    card = founder.card("vote#1")
    assert card["awaited"] == 10
    assert zoe.card("vote#1")["requests"]
    expect(ann.sheet("vote").locator("[data-field=who] .pick:visible")).to_have_count(200)


def test_a_private_card_does_not_turn_public_when_its_audience_leaves(ann, seats):
    _, bo, cy = seats
    sheet = ann.sheet("vote")
    sheet.locator("[name=options]").fill("A, B")
    sheet.locator("summary").click()
    audience = sheet.locator("[data-field=audience]")
    audience.get_by_label("Bo").check()
    bo.do("leave")
    expect(ann.page.locator("#headcount")).to_have_text("2")
    ann.tap("Put it on the table", sheet)
    expect(audience.locator(".refusal")).to_be_visible()
    assert cy.view()["cards"] == []


def test_after_a_game_every_tab_can_be_seen_whole_and_another_game_picked(ann, seats):
    for title in ("Dinner on Friday", "Who drives", "Film"):
        seats[1].do("arm", kind="vote", title=title, knobs={"options": ["A", "B"]})
    seats[0].do("load", cartridge="undercover")
    seats[0].do("start")
    seats[0].do("abort")
    another = ann.card("game").get_by_role("button", name="Pick something else")
    expect(another).to_be_visible()
    tabs = ann.page.locator("#tabs .chip").all()
    assert len(tabs) >= 4
    for tab in tabs:
        tab.evaluate("tab => tab.scrollIntoView({ inline: 'center' })")
        expect(tab).to_be_in_viewport(ratio=0.99)
    another.click()
    expect(ann.page.locator("#shelf")).to_be_visible()
