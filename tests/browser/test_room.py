import json
import re
from typing import Annotated, Literal

import pytest
from playwright.sync_api import expect

from tablehost import (
    Action,
    Clause,
    Instrument,
    Items,
    Knobs,
    Label,
    Prose,
    Rehearsal,
    Seats,
    Text,
    hookimpl,
    limits,
    load_registry,
)
from tablehost.web.render import Renderer
from tests.support.phones import HOME_WIFI_HOST

HOSTILE = "<img src=x onerror=f()>"


class SurveyKnobs(Knobs):
    word: Annotated[str, Label("Word")]
    story: Annotated[Prose, Label("Story")] = ""
    loud: Annotated[bool, Label("Loud")] = True
    mood: Annotated[Literal["calm", "wild"], Label("Mood")] = "calm"
    sides: Annotated[list[Literal["rice", "soup"]], Label("Sides")] = ["rice"]
    who: Annotated[Seats | None, Label("Who")] = None
    things: Annotated[Items | None, Label("Things")] = None
    rows: Annotated[list[list[str]] | None, Label("Rows")] = None
    count: Annotated[int | None, Label("Count", rare=True)] = None


class Reply(Action):
    label = Text("Reply")
    text: Annotated[str, Label("Your reply")]


class Survey(Instrument[SurveyKnobs, None, Reply]):
    """A stranger's instrument: every kind of knob, and no template."""

    id = "survey"
    name = summary = Text("Survey")
    contract = (Clause("asks", Text("It asks."), bool),)
    stages = {"open": ("closed",), "closed": ()}
    actions = {"reply": Reply}

    def show(self, card):
        return {"settings": card.knobs, "replies": [entry.value.text for entry in card.entries]}

    @hookimpl
    def register_instruments(self):
        return [self]


@pytest.fixture
def server(serve):
    return serve(load_registry({"survey": Survey()}), open=True, moves_per_second=1000)


@pytest.fixture
def ann(server, phone):
    ann = phone()
    ann.sit(server.found("Ann"))
    return ann


@pytest.fixture
def bot(server, ann):
    return server.join(ann.code, "Bot")


def said(phone, text):
    return phone.stream.get_by_text(text, exact=True)


def test_a_guest_joins_by_code_and_each_reads_in_their_own_language(ann, phone):
    expect(ann.page.get_by_text("Invite your friends, then pick a game.")).to_be_visible()
    bo = phone("zh")
    bo.page.goto(bo.url)
    bo.page.get_by_label("输入房间号").fill("nope")
    bo.tap("加入")
    expect(bo.page.get_by_role("alert")).to_contain_text("没有这个房间号")
    bo.page.get_by_label("输入房间号").fill(f" {ann.code.lower()} ")
    bo.tap("加入")
    bo.page.get_by_label("你的昵称").fill("ann")
    bo.tap("加入房间")
    expect(bo.page.get_by_label("你的昵称")).to_have_accessible_description(re.compile("请换一个昵称"))
    bo.page.get_by_label("你的昵称").fill(HOSTILE)
    bo.tap("加入房间")
    bo.say("<b>你好</b>")
    expect(said(ann, "<b>你好</b>")).to_be_visible()
    expect(said(ann, f"{HOSTILE} joined.")).to_be_visible()
    expect(said(bo, f"{HOSTILE} 加入了。")).to_be_visible()
    bo.page.get_by_role("link", name="English").click()
    bo.connected()
    bo.page.reload()
    expect(said(bo, f"{HOSTILE} joined.")).to_be_visible()


def test_plain_http_under_another_name_can_join_send_and_copy(serve, phone):
    url = serve(open=True, lan="127.0.0.1").url.replace("127.0.0.1", HOME_WIFI_HOST)
    ann = phone(url=url)
    code = ann.create("Ann")
    assert ann.page.evaluate("[typeof crypto.randomUUID, typeof navigator.clipboard]") == ["undefined"] * 2
    ann.tap("Invite")
    expect(ann.page.get_by_role("img", name="QR code")).to_be_visible()
    ann.tap("Copy")
    expect(ann.page.get_by_text("Copied", exact=True)).to_be_visible()
    ann.tap("Close")
    ann.page.locator("#draft").press("ControlOrMeta+v")
    ann.page.locator("#draft").press("Enter")
    expect(said(ann, f"{url}/r/{code}")).to_be_visible()


def test_pages_say_how_to_admit_phones_and_who_may_create(serve, phone):
    server = serve()
    ann = phone(url=server.url)
    ann.create("Ann")
    ann.tap("Invite")
    expect(ann.page.locator("#invitation")).to_contain_text("restart the server with --lan")
    assert "needs the operator" in server.request("GET", "/", headers={"Host": HOME_WIFI_HOST}).text
    missing = server.request("GET", "/r/NOPE?lang=zh")
    assert missing.status == 404
    assert "没有这个房间号" in missing.text


def test_a_phone_that_was_offline_comes_back_to_its_card_with_no_line_doubled(server, ann, bot):
    bot.do("arm", kind="deal", knobs={"deck": ["plum", "pear"]})
    bot.do("say", text="before")
    word, seat = ann.peek(), ann.seat
    ann.context.set_offline(True)
    expect(ann.page.get_by_text("Connection lost")).to_be_visible()
    ann.say("from the lift")
    expect(ann.page.locator("#outbox")).to_contain_text("from the lift")
    server.advance(360)
    bot.do("say", text="meanwhile")
    bot.do("arm", kind="vote", knobs={"options": ["Tea", "Coffee"]})
    ann.context.set_offline(False)
    expect(ann.stream.locator(".line--say .line__text")).to_have_text(
        ["before", "meanwhile", "from the lift"]
    )
    expect(ann.card("vote#1")).to_be_visible()
    assert (ann.peek(), ann.seat) == (word, seat)


def test_a_move_whose_answer_was_lost_is_sent_again_and_counts_once(server, phone):
    ann = phone()
    ann.page.add_init_script("""
        const send = WebSocket.prototype.send;
        let first = true;
        WebSocket.prototype.send = function (text) {
            send.call(this, text);
            if (first) { first = false; this.onmessage = null; setTimeout(() => this.close(), 200); }
        };""")
    bot = server.join(ann.create("Ann"), "Bot")
    ann.say("once")
    expect(said(ann, "once")).to_have_count(1)
    expect(ann.page.locator("#outbox")).to_be_empty()
    first, second = ann.sent
    assert first == second
    assert [line["text"] for line in bot.view()["stream"] if line["kind"] == "say"] == ["once"]


def test_countdowns_agree_when_one_clock_is_fast(ann, bot, phone):
    bo = phone()
    bo.page.add_init_script("const real = Date.now; Date.now = () => real() + 90_000;")
    bo.sit(bot)
    bot.do("arm", kind="clock", knobs={"seconds": 60})
    timers = [each.table.get_by_role("timer") for each in (ann, bo)]
    for timer in timers:
        expect(timer).to_have_text(re.compile(r"0:[45]\d"))
    before, fast, after = (int(timers[n].inner_text()[2:]) for n in (0, 1, 0))
    assert after - 1 <= fast <= before + 1


def test_the_enter_that_confirms_chinese_input_sends_nothing(ann, bot):
    bot.do("arm", kind="survey", knobs={"word": "x"})
    for box in (ann.page.locator("#draft"), ann.table.get_by_label("Your reply")):
        box.fill("你好")
        box.dispatch_event("compositionend")
        keys = ann.context.new_cdp_session(ann.page)
        enter = {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"}
        keys.send("Input.dispatchKeyEvent", enter)
    ann.say("done")
    expect(said(ann, "done")).to_be_visible()
    assert [json.loads(move).get("text") for move in ann.sent] == ["done"]


def test_a_draft_survives_a_reload_and_a_refusal(ann):
    draft = ann.page.locator("#draft")
    draft.fill("half a thought")
    ann.page.reload()
    expect(draft).to_have_value("half a thought")
    for size in (limits.LINE.most, limits.FRAME.most):
        ann.say("x" * (size + 1))
        expect(ann.page.locator("#toast")).to_contain_text(f"{size:,}")
        expect(draft).to_have_value("x" * (size + 1))


def test_a_sheet_reaches_every_kind_of_knob_and_shows_a_refusal_beside_its_field(server, ann, bot):
    sheet = ann.sheet("survey")
    for label, typed in {"Word": "hi", "Things": "a, b", "Rows": "1|2\n3|4"}.items():
        sheet.get_by_label(label).fill(typed)
    for label in ("Loud", "wild", "soup", "Bot"):
        sheet.get_by_label(label).first.click()
    sheet.get_by_text("More settings").click()
    sheet.get_by_label("Count").fill("many")
    sheet.get_by_text("More settings").click()
    server.join(ann.code, "Late")
    expect(sheet.get_by_label("Late").first).to_be_visible()
    ann.tap("Put it on the table")
    expect(sheet.get_by_label("Count")).to_have_accessible_description("Count: give a whole number.")
    sheet.get_by_label("Count").fill("７")
    ann.tap("Put it on the table")
    expect(ann.page.get_by_role("dialog")).to_have_count(0)
    expect(ann.card("survey#1")).to_contain_text("wild")
    assert bot.card("survey#1")["settings"] == {
        "word": "hi",
        "story": "",
        "loud": False,
        "mood": "wild",
        "sides": ["rice", "soup"],
        "who": [bot.seat],
        "things": ["a", "b"],
        "rows": [["1", "2"], ["3", "4"]],
        "count": 7,
    }


def test_a_half_filled_form_outlives_changes_to_its_card_and_the_table(ann, bot):
    bot.do("arm", kind="survey", knobs={"word": "x"})
    reply = ann.table.get_by_label("Your reply")
    reply.fill("so far")
    bot.do("touch", target="survey#1", action="reply", text="mine")
    bot.do("arm", kind="vote", knobs={"options": ["Tea", "Coffee"]})
    expect(ann.card("vote#1")).to_be_attached()
    expect(ann.card("survey#1")).to_contain_text("mine")
    expect(reply).to_be_focused()
    expect(reply).to_have_value("so far")
    reply.press("Enter")
    expect(ann.stream.locator(".card")).to_contain_text("so far")


def test_what_awaits_you_comes_first_and_a_finished_card_folds(ann, bot):
    bot.do("arm", kind="board", knobs={"text": "Welcome"})
    bot.do("arm", kind="vote", title="Drinks", knobs={"options": ["Tea", "Coffee"]})
    expect(ann.table.locator(".slot").first).to_have_attribute("data-key", "vote#1")
    expect(ann.page).to_have_title(re.compile("Your turn"))
    ann.tap("Tea")
    expect(ann.page).not_to_have_title(re.compile("Your turn"))
    bot.do("touch", target="vote#1", action="pick", options=["Tea"])
    expect(ann.card("vote#1")).to_be_hidden()
    expect(ann.stream.locator(".card--vote")).to_contain_text("Tea")
    ann.page.locator("#tabs").get_by_text("Drinks").click()
    ann.tap("Put away", ann.card("vote#1"))
    expect(ann.card("vote#1")).to_have_count(0)


def test_a_game_loads_with_one_tap_and_what_the_reader_folded_stays_folded(ann, bot):
    ann.load("Undercover")
    rules = ann.card("game").locator("details").first
    expect(ann.page.get_by_role("dialog")).to_have_count(0)
    expect(ann.card("game")).to_contain_text("Bot")
    rules.locator("summary").click()
    chosen = rules.evaluate("details => details.open")
    bot.do("leave")
    expect(ann.card("game")).not_to_contain_text("Bot")
    assert rules.evaluate("details => details.open") == chosen


def test_a_secret_shows_only_while_held_and_reaches_only_its_holder(ann, bot):
    bot.do("arm", kind="deal", knobs={"deck": ["quince", "medlar"]})
    secret, face = ann.table.locator(".secret"), ann.table.locator(".secret__face")
    expect(secret).to_be_visible()
    expect(face).to_be_hidden()
    secret.focus()
    ann.page.keyboard.down("Space")
    expect(face).to_be_visible()
    ann.page.keyboard.up("Space")
    expect(face).to_be_hidden()
    ann.page.reload()
    own, (other,) = ann.peek(), bot.card("deal#1")["hand"]
    assert any(own in body for body in ann.received)
    assert sum('id="composer"' in body for body in ann.received) == 2
    assert not any(other in body for body in ann.received)


def test_a_whisper_is_marked_and_never_goes_public_when_its_reader_leaves(server, ann, bot):
    other = server.join(ann.code, "Cy")
    ann.page.locator('[data-open="people"]').click()
    ann.tap("Whisper to Bot")
    expect(ann.page.locator("#draft")).to_have_attribute("placeholder", "Only to Bot…")
    ann.say("psst")
    expect(ann.stream.locator(".line--private")).to_contain_text("Private · Ann, Bot")
    bot.do("leave")
    ann.page.reload()
    ann.say("psst again")
    expect(ann.page.locator("#toast")).to_contain_text("Nothing was sent")
    assert "psst" not in other.get().text


def test_older_lines_are_paged_in(ann, bot):
    numbers = [str(n) for n in range(limits.PAGE.most + 5)]
    for text in numbers:
        bot.do("say", text=text)
    ann.page.reload()
    expect(ann.stream.locator(".line")).to_have_count(limits.PAGE.most)
    ann.tap("Earlier messages")
    expect(ann.stream.locator(".line__text")).to_have_text(["Ann joined.", "Bot joined.", *numbers])
    expect(ann.page.locator("#earlier")).to_be_hidden()


def test_leaving_gives_up_the_seat(ann, bot):
    ann.page.locator('[data-open="people"]').click()
    ann.tap("Leave the room")
    ann.tap("Give up my seat")
    expect(ann.page.get_by_role("button", name="Create a room")).to_be_visible()
    assert [seat["name"] for seat in bot.view()["seats"]] == ["Bot"]


def test_nothing_overflows_a_narrow_phone(server, phone):
    long = "W" * limits.NAME.most
    bot = server.found(long)
    ann = phone(viewport={"width": 320, "height": 568})
    for path in ("/", "/r/NOPE", f"/r/{bot.room}"):
        ann.page.goto(ann.url + path)
        assert ann.overflowing() == []
    ann.join(bot.room, "M" * limits.NAME.most)
    bot.do("say", text=long * 9)
    for instrument in server.registry.instruments.values():
        bot.do("arm", kind=instrument.id, title=long * 2, knobs=dict(instrument.sample) or {"word": long * 4})
    expect(ann.card("survey#1")).to_be_attached()
    for dialog in ann.page.locator("dialog").all():
        dialog.evaluate("dialog => dialog.showModal()")
    assert ann.overflowing() == []


def test_a_template_that_raises_gives_the_generic_card_with_each_rooms_own_names(registry, caplog):
    room = Rehearsal(registry, ["Ann"])
    room.send("s1", {"do": "arm", "kind": "clock", "knobs": {"seconds": 60}})
    broken = room.view("s1").cards[0] | {"seconds": "s1"}
    renderer = Renderer(registry)
    for name in ("Ann", "Bo"):
        assert f"<dd>{name}</dd>" in renderer.card(broken, {"s1": name}, "en")
    assert "template card:clock/card.html raised TypeError" in caplog.text
