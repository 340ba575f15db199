from playwright.sync_api import expect

CARD = "deposit#1"


def seated(server, phone, *names):
    clients = server.party(*names)
    ann = phone()
    ann.sit(clients[0])
    return ann, clients


def test_an_anonymous_deposit_from_its_sheet_to_its_proof(server, phone):
    ann, (_, bo) = seated(server, phone, "Ann", "Bo")
    sheet = ann.sheet("deposit")
    sheet.locator('[name="question"]').fill("Worst flatmate?")
    sheet.locator('[name="anon"]').check()
    sheet.locator(".dialog__submit").click()
    draft = ann.page.locator("#draft")
    expect(draft).to_have_attribute("placeholder", "This line will be deposited…")
    ann.say("zebra")
    expect(draft).to_have_attribute("placeholder", "Say something…")
    assert ann.peek() == "zebra"
    assert "zebra" not in bo.get().text
    bo.do("touch", target=CARD, action="deposit", text="yak")
    ann.page.reload()
    expect(ann.stream.locator(".deposit__letters li")).to_have_count(2)
    ann.stream.get_by_text("Proof").click()
    expect(ann.stream.locator("[data-yours] bdi")).to_have_text(["zebra"])
    assert ann.overflowing() == []


def test_a_line_meant_for_a_card_that_closed_is_never_said(server, phone):
    ann, (_, bo) = seated(server, phone, "Ann", "Bo")
    bo.do("arm", kind="deposit", knobs={})
    draft = ann.page.locator("#draft")
    expect(draft).to_have_attribute("placeholder", "This line will be deposited…")
    draft.fill("zebra")
    bo.do("close", target=CARD)
    expect(ann.card(CARD)).to_contain_text("Nothing was deposited.")
    ann.page.reload()
    ann.connected()
    ann.page.locator("#send").click()
    expect(ann.page.locator("#toast")).to_contain_text(CARD)
    expect(draft).to_have_value("zebra")
    assert "zebra" not in bo.get().text
    ann.tap("Everyone", ann.page.locator("#targets"))
    ann.page.locator("#send").click()
    expect(ann.stream).to_contain_text("zebra")


def test_a_pad_is_written_from_its_sheet_and_edited_on_its_card(server, phone):
    ann, _ = seated(server, phone, "Ann", "Bo")
    sheet = ann.sheet("pad")
    sheet.locator('[name="text"]').fill("Bo lied")
    sheet.locator(".dialog__submit").click()
    assert ann.peek() == "Bo lied"
    ann.table.get_by_text("Edit", exact=True).click()
    expect(ann.table.locator("textarea")).to_have_value("Bo lied")
    ann.table.locator("textarea").fill("Bo lied twice")
    ann.tap("Save", ann.table)
    expect(ann.table.locator(".pad__text")).to_have_text("Bo lied twice")
    expect(ann.table.locator("textarea")).to_have_value("Bo lied twice")
    expect(ann.sheet("pad").locator('[name="text"]')).to_have_value("Bo lied twice")
    sheet.locator(".dialog__submit").click()
    ann.tap("Put away", ann.card("s1/pad#2"))
    expect(ann.table.locator(".card--pad")).to_have_count(0)


def test_a_deposit_and_a_pad_reach_no_other_phone_or_export(server, phone):
    ann, (_, bo) = seated(server, phone, "Ann", "Bo")
    other = phone()
    other.sit(bo)
    bo.do("arm", kind="deposit", knobs={"reveal": "creator"})
    expect(ann.page.locator("#draft")).to_have_attribute("placeholder", "This line will be deposited…")
    ann.say("zebrafish")
    sheet = ann.sheet("pad")
    sheet.locator('[name="text"]').fill("quokka")
    sheet.locator(".dialog__submit").click()
    expect(sheet).to_be_hidden()
    other.tap("Close", other.card(CARD))
    expect(other.card(CARD)).to_contain_text("Sealed")
    other.page.reload()
    other.connected()
    expect(other.sheet("pad").locator('[name="text"]')).to_have_value("")
    exports = [bo.get(f"/export?format={kind}").text for kind in ("json", "md", "csv")]
    for marker in ("zebrafish", "quokka"):
        assert marker in str(ann.received)
        assert marker not in str([other.received, exports, bo.get().text, bo.get("/stream").text])
