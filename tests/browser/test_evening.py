"""A whole evening, by tapping: six phones and a TV, two games, and what goes wrong in between."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.support.phones import TV

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "小雨")


def manage(founder, name, *taps):
    founder.page.locator('.bar [data-open="people"]').click()
    for label in (f"More for {name}", *taps):
        founder.tap(label)


def take_part(phones):
    for each in phones:
        each.tap(re.compile("^(Join in|加入本局)$"))
    expect(each.card("game").locator(".game__players li:not([data-empty])")).to_have_count(len(phones))


def words_sent(phone, words):
    texts = re.findall(r">([^<>]+)<", "".join(phone.received).replace("\\n", ""))
    return set(map(str.strip, texts)) & set(words.values())


def test_an_evening(server, phone):
    phones = {name: phone("zh" if name == "小雨" else "en") for name in NAMES}
    ann, bo, cy = (phones[name] for name in NAMES[:3])
    code = ann.create("Ann")
    for name in NAMES[1:]:
        phones[name].join(code, name)
    tv = phone(**TV)
    tv.page.goto(f"{server.url}/tv")
    ann.tap("Invite")
    ann.tap("Show on a TV")
    ann.page.get_by_label("The number on the TV").fill(tv.page.locator("#number").inner_text())
    ann.tap("Connect the TV")
    expect(ann.page.locator("dialog[open]")).to_have_count(0)

    ann.load("Undercover")
    take_part(phones.values())
    ann.tap("Start")
    words = {name: each.peek() for name, each in phones.items()}
    _, (odd, _) = Counter(words.values()).most_common()
    spy = next(name for name in NAMES if words[name] == odd)

    # A late arrival watches.
    late = phones["Flo"] = phone()
    late.join(code, "Flo")
    expect(late.card("game")).to_contain_text("You came in late")
    expect(late.table.locator(".secret")).to_have_count(0)

    # A phone drops out mid-sentence, the clock runs out on it, and it comes back to its seat, word and draft.
    seat = cy.seat
    cy.page.locator("#draft").fill("Sorry, my batt")
    cy.page.goto("about:blank")
    for name in NAMES:
        if name != "Cy":
            phones[name].tap(re.compile("I've spoken|我说完了"))
    expect(ann.card("game").locator("[data-awaited]")).to_have_text([re.compile("^Cy")])
    deadline = ann.card("game").locator("[data-deadline]").get_attribute("data-deadline")
    server.advance(float(deadline) - server.now() + 1)
    cy.page.goto(f"{server.url}/r/{code}")
    cy.connected()
    expect(cy.page.locator("#draft")).to_have_value("Sorry, my batt")
    assert (cy.seat, cy.peek()) == (seat, words["Cy"])

    expect(tv.page.locator("#table")).to_contain_text("Who is the spy?")
    assert [words_sent(each, words) for each in (tv, late, phones[spy])] == [set(), set(), {odd}]
    for name in NAMES:
        suspect = spy if name != spy else next(other for other in NAMES if other != spy)
        phones[name].tap(suspect, phones[name].table)
    for each in (ann, late, tv):
        expect(each.page.locator("#table")).to_contain_text("The civilians win")

    # One is shown the door, and the founder hands over.
    manage(ann, "Ed", "Remove from the room…", "Remove")
    expect(phones["Ed"].page.locator("#ended")).to_be_visible()
    manage(ann, "Bo", "Make founder")
    expect(bo.page.locator("#seats li", has_text="Bo")).to_contain_text("founder")

    # The second game seats the late arrival, and turns to the new founder for its secret.
    bo.load("20 Questions")
    take_part([bo, ann, late])
    bo.tap("Start")
    bo.tap(re.compile("^Take it on"))
    bo.table.get_by_label("Its broad kind").fill("a food")
    bo.table.get_by_label("The secret answer").fill("marmalade")
    bo.tap("Hand it in")
    expect(tv.page.locator("#table")).to_contain_text("a food")
    expect(late.table).to_contain_text("a food")
    assert not any("marmalade" in got for got in tv.received)
    late.say("Is it marmalade?")
    for each in (ann, late, tv):
        expect(each.page.locator(".game__verdict")).to_contain_text("marmalade")
    expect(tv.page.locator("#scores")).to_contain_text("Flo")

    with late.page.expect_download() as download:
        late.table.get_by_role("link", name="Export the room").click()
    record = download.value.path().read_text("utf-8")
    for event in ("The civilians win", "Flo joined", "removed Ed", "Is it marmalade?"):
        assert event in record
