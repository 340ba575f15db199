"""How little stands between the landing page and a dealt hand."""

import re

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


def test_a_founder_deals_in_five_taps_and_a_guest_needs_only_the_link_and_a_nickname(server, phone):
    ann, bo = phone(), phone()
    anns, bos = watched(ann), watched(bo)
    ann.create("Ann")
    ann.tap("Invite friends")
    bo.page.goto(ann.page.locator("#link").input_value())
    expect(bo.page.get_by_label("Your nickname")).to_be_focused()
    bo.page.keyboard.insert_text("Bo")
    bo.tap("Join the room")
    bo.connected()
    for name in ("Cy", "Di"):
        server.join(ann.code, name)
    ann.tap("Pick a game", ann.page.locator("#invitation"))
    ann.tap(re.compile("^Undercover"))
    ann.tap("Start")

    for each in (ann, bo):
        expect(each.table.locator(".secret")).to_be_visible()
    assert anns == ["name", *["tap"] * 5]
    assert bos == ["name", "tap"]
    assert ann.peek()
