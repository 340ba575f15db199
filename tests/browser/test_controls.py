"""The founder's controls, as they are tapped."""

import re

from playwright.sync_api import expect


def test_the_founder_pauses_moves_a_seat_and_deletes_the_room(server, phone):
    ann, bo = server.party("Ann", "Bo")
    ann.do("arm", kind="clock", knobs={"seconds": 600})
    founder, spare = phone(), phone("zh")
    founder.sit(ann)
    page = founder.page

    def tap(*names):
        page.locator(".bar [data-open=people]").click()
        for name in names:
            page.locator("dialog[open]").get_by_role("button", name=name, exact=True).click()

    tap("Room controls", "Pause")
    expect(page.locator("#paused")).to_be_visible()
    server.advance(300)

    tap("More for Bo", "Move seat")
    expect(page.locator("#moving-qr")).to_be_visible()
    spare.page.goto(page.locator("#moving-link").input_value())
    spare.page.locator("#take button").click()
    spare.connected()
    expect(spare.page.locator("#room")).to_have_attribute("data-you", bo.seat)
    expect(spare.page.locator("#paused")).to_contain_text("已暂停")
    expect(spare.page.locator("#paused button")).to_be_hidden()
    expect(spare.page.locator("#slots [data-deadline]").first).to_contain_text(re.compile("^(9:|10:00)"))

    page.keyboard.press("Escape")
    tap("Room controls", "Delete the room…", "Delete everything")
    expect(spare.page.locator("#ended")).to_contain_text("已被删除")
