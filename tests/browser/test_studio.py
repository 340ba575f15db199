"""An author forks a game, or has one drafted, and plays it."""

from pathlib import Path

from playwright.sync_api import expect

from tablehost import load_registry
from tests.core.test_studio import MISSPELT, SOURCE
from tests.support.model import ModelServer

SLOW_MS = 60_000


def test_a_fork_of_undercover_is_changed_dry_run_and_played_to_its_end(phone, server):
    ann = phone("zh")
    page = ann.page
    page.goto(f"{server.url}/studio")
    page.locator('[data-fork="undercover"]').click()
    box = page.locator("#source")
    expect(box).to_be_visible()
    fork = box.input_value().replace("zh: 谁是卧底}", "zh: 闪电卧底}", 1)
    rule = "    if: count(living) <= 2\n"
    box.fill(fork.replace(rule, "    if: count(livng) <= 3\n"))
    page.locator("#errors button", has_text="living").click(timeout=SLOW_MS)
    assert box.evaluate("box => box.value.slice(0, box.selectionStart)").endswith("count(livng) <= 3")

    fork = fork.replace("count(living) <= 2", "count(living) <= 3").replace(
        "{min: 3, max: 9}", "{min: 4, max: 4}"
    )
    box.fill(fork)
    page.reload()
    ann.tap("试运行")
    expect(page.locator("#run")).to_contain_text("没有违规", timeout=SLOW_MS)
    ann.tap("流程")
    expect(page.locator("#flow svg")).to_contain_text("发词")
    assert ann.overflowing() == []
    ann.tap("保存")
    expect(page.locator("#saved")).to_contain_text("已保存")
    with page.expect_download() as download:
        ann.tap("下载")
    assert download.value.suggested_filename == "闪电卧底.yaml"
    assert Path(download.value.path()).read_text("utf-8") == fork

    code = ann.create("Ann")
    others = [server.join(code, name) for name in ("Bo", "Cy", "Di")]
    ann.load("闪电卧底")
    ann.tap("开始")
    ann.tap("我说完了")
    for other in others:
        other.do("spoken")
    ann.tap("Bo", ann.table)
    expect(ann.table.get_by_role("button", name="Cy", exact=True)).to_be_hidden()
    server.advance(91)
    # With three left, the original would go on unless Bo was the spy.
    expect(ann.card("game")).to_contain_text("闪电卧底")
    expect(ann.card("game").get_by_role("button", name="再来一局")).to_be_visible()
    assert others[0].view()["game"]["winner"] in ("spies", "civilians")
    ann.requested[:] = [url for url in ann.requested if not url.startswith("blob:")]


def test_a_wrong_first_draft_is_repaired_and_an_upload_is_shelved(phone, serve, monkeypatch):
    with ModelServer().script(compile=[{"cartridge": MISSPELT}, {"cartridge": SOURCE}]) as model:
        for name, value in model.environ.items():
            monkeypatch.setenv(name, value)
        ann = phone(url=serve(load_registry()).url)
        page = ann.page
        page.goto(ann.url)
        page.get_by_role("link", name="studio").click()
        page.locator("#rulebook").fill("Wait a little; the first player wins.")
        ann.tap("Draft it")
        expect(page.locator("#saved")).to_contain_text("Saved. Pick it", timeout=SLOW_MS)
        assert "did you mean `chosen`" in model.asked("compile")[1].text
    expect(page.locator("#source")).to_have_value(SOURCE)

    page.get_by_role("link", name="Shelf").click()
    broken = ("\ufeff" + MISSPELT.replace("\n", "\r\n")).encode()
    page.locator("#upload").set_input_files(
        {"name": "我的游戏.yaml", "mimeType": "text/plain", "buffer": broken}
    )
    expect(page.locator("#saved")).to_contain_text("cannot be played")
    page.get_by_role("link", name="Shelf").click()
    expect(page.locator("#own strong")).to_have_text(["我的游戏", "Favourite"])
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator("[data-delete]").first.click()
    expect(page.locator("#own strong")).to_have_text(["Favourite"])
