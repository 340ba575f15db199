"""How little stands between the landing page and a dealt hand."""

import re

import pytest
from playwright.sync_api import expect

COUNT = """
for (const kind of ["click", "input"])
  addEventListener(kind, ({isTrusted, target}) => isTrusted && did(kind, target.name), true);
"""


def watched(phone):
    """The taps and typing that reach this phone's pages, as the browser reports them."""
    done = []
    phone.context.expose_function("did", lambda kind, name: done.append(name if kind == "input" else "tap"))
    phone.context.add_init_script(COUNT)
    return done


@pytest.mark.parametrize("people", [4, 7])
def test_a_founder_deals_in_five_taps_and_a_guest_needs_only_the_link_and_a_nickname(server, phone, people):
    ann, bo = phone(), phone()
    anns, bos = watched(ann), watched(bo)
    ann.create("Ann")
    ann.tap("Invite friends")
    bo.page.goto(ann.page.locator("#link").input_value())
    expect(bo.page.get_by_label("Your nickname")).to_be_focused()
    bo.page.keyboard.insert_text("Bo")
    bo.tap("Join the room")
    bo.connected()
    assert bos == ["name", "tap"]
    others = [server.join(ann.code, f"Guest {n}") for n in range(people - 2)]
    ann.tap("Pick a game", ann.page.locator("#invitation"))
    ann.tap(re.compile("^Undercover"))
    if people == 4:
        ann.tap("Start")
    else:
        # In a larger room each says whether they take part, and the lobby closes by itself.
        for each in (ann, bo):
            each.tap("Join in")
            expect(each.card("game")).to_contain_text("You are in.")
        for other in others:
            other.do("sit", playing=True)
        server.advance(30)

    for each in (ann, bo):
        expect(each.table.locator(".secret")).to_be_visible()
    assert anns == ["name", *["tap"] * 5]
    assert ann.peek()
