"""A word list from a file, and a breakout pair, on phones."""

from playwright.sync_api import expect


def test_a_file_is_previewed_to_its_owner_and_a_pair_gets_its_own_channel(server, phone):
    ann, bo, *_ = server.party("Ann", "Bo", "Cy", "Di")
    ann.do("load", cartridge="undercover")
    mine, theirs = phone(), phone()
    mine.sit(ann)
    theirs.sit(bo)
    mine.page.locator("summary[data-hold]").click()
    saved = "Word 1\tWord 2\r\nquokka\t<b>wombat</b>\r\n".encode("utf-16")
    mine.page.locator("[data-word-file]").set_input_files(
        {"name": "w.txt", "mimeType": "text/plain", "buffer": saved}
    )
    expect(mine.page.locator(".words__preview bdi")).to_have_text(["quokka", "<b>wombat</b>"])

    ann.do("breakout", groups=[["s1", "s3"], ["s2", "s4"]])
    expect(mine.page.locator("#draft")).to_have_attribute("placeholder", "Only to Group 1…")
    mine.say("a quokka, I think")
    expect(mine.stream).to_contain_text("I think")
    mine.tap("End groups")
    expect(theirs.stream).to_contain_text("back together")
    expect(theirs.page.locator("#draft")).to_have_attribute("placeholder", "Say something…")
    assert not any("quokka" in received for received in theirs.received)
