"""The devices of an evening: a TV, and phones that alert, lose their signal and come back."""

import re

from playwright.sync_api import expect

TV = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False, "has_touch": False}
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "小雨")
EARS = """
    window.heard = [];
    navigator.vibrate = (pattern) => heard.push(`buzz ${pattern}`);
    OscillatorNode.prototype.start = function () { heard.push(`tone ${this.frequency.value}`); };
    OscillatorNode.prototype.stop = () => {};
    speechSynthesis.speak = (utterance) => heard.push(utterance.text);
"""


def listening(phone, seat):
    """A phone that notes its sounds, and has had the touch that a browser wants first."""
    made = phone()
    made.page.add_init_script(EARS)
    made.sit(seat)
    made.page.locator("#draft").click()
    return made


def heard(phone):
    return phone.page.evaluate("heard.splice(0)")


def caught_up(seat, text, *phones):
    seat.do("say", text=text)
    for each in phones:
        expect(each.page.locator("#room")).to_contain_text(text)


def start(seats, cartridge):
    seats[0].do("load", cartridge=cartridge)
    for seat in seats:
        seat.post({"do": "sit", "playing": True})
    seats[0].do("start")


def clipped(tv):
    return tv.page.evaluate(
        """[document.documentElement, ...document.querySelectorAll(":has(> [data-fit])")]
            .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
            .map(e => e.id)"""
    )


def test_a_tv_is_let_in_from_a_phone_and_is_sent_no_secret(server, phone):
    ann, bo, *_ = seats = server.party(*NAMES)
    anns, tv = phone(), phone(**TV)
    anns.sit(ann)
    tv.page.add_init_script(EARS)
    tv.page.goto(f"{server.url}/r/{ann.room}/tv")
    anns.tap("Invite")
    anns.tap("Show on a TV")
    anns.page.get_by_label("The number on the TV").fill(tv.page.locator("#number").inner_text())
    anns.tap("Connect the TV")
    tv.connected()
    expect(anns.stream).to_contain_text("Ann put the room on a TV")
    tv.tap("Read aloud")

    ann.do("say", text="MARK whisper", to=[bo.seat])
    ann.do("arm", kind="deal", knobs={"deck": [f"MARK {name}" for name in NAMES]})
    ann.do("arm", kind="deposit")
    bo.do("touch", target="deposit#1", action="deposit", text="MARK envelope")
    ann.do("arm", kind="vote", title="MARK", knobs={"options": ["MARK a", "MARK b"]}, audience=[bo.seat])
    ann.do("arm", kind="clock", knobs={"seconds": 600})
    start(seats, "werewolf")
    server.advance(20)
    wolf = next(seat for seat in seats if seat.view()["channels"])
    wolf.do("say", text="MARK plot", channel="pack")
    caught_up(bo, "<b>in the open</b>", tv)
    expect(tv.page.locator("#slot-game")).to_contain_text(ann.view()["game"]["phase_name"])
    assert heard(tv)[-1] == tv.page.locator("#voice span").inner_text()
    for size in (TV["viewport"], {"width": 1280, "height": 720}):
        tv.page.set_viewport_size(size)
        tv.page.evaluate("new Promise(requestAnimationFrame)")
        assert clipped(tv) == []

    server.stop()
    expect(tv.page.get_by_text("Connection lost")).to_be_visible()
    server.start()
    caught_up(bo, "after the restart", tv)
    anns.tap("This room is on a TV")
    anns.tap("Disconnect every TV")
    expect(tv.page.locator("#number")).to_be_visible()
    assert any("MARK" in got for got in anns.received)
    assert any("in the open" in got for got in tv.received)
    assert [got for got in tv.received if "MARK" in got] == []


def test_a_turn_is_announced_once_unless_muted_and_a_private_one_makes_no_sound(server, phone):
    ann, bo = server.party("Ann", "Bo")
    anns = listening(phone, ann)
    options = {"options": ["Tea", "Coffee"]}
    bo.do("arm", kind="vote", knobs=options)
    expect(anns.page).to_have_title(re.compile("Your turn"))
    assert {sound.split()[0] for sound in heard(anns)} == {"tone", "buzz"}
    bo.do("touch", target="vote#1", action="pick", options=["Tea"])
    anns.tap("Tea", anns.table)
    expect(anns.page).not_to_have_title(re.compile("Your turn"))
    assert heard(anns) == []

    bo.do("arm", kind="vote", knobs=options, audience=[ann.seat, bo.seat])
    expect(anns.page).to_have_title(re.compile("Your turn"))
    assert {sound.split()[0] for sound in heard(anns)} == {"buzz"}

    anns.page.locator('.bar [data-open="people"]').click()
    anns.page.get_by_role("switch", name="Sound and vibration").uncheck()
    bo.do("go_around")
    caught_up(bo, "quiet now", anns)
    assert heard(anns) == []


def test_at_night_a_wolf_and_a_villager_get_the_same_alerts(server, phone):
    seats = server.party(*NAMES)
    start(seats, "werewolf")
    roles = {next(c["hand"][0] for c in seat.view()["cards"] if c["kind"] == "deal"): seat for seat in seats}
    phones = [listening(phone, roles[role]) for role in ("wolf", "villager")]
    for n in range(2):
        server.advance(seats[0].view()["game"]["deadline"] - server.now() + 0.1)
        caught_up(seats[0], f"stretch {n}", *phones)
        wolfs, villagers = [(heard(each), each.page.title()) for each in phones]
        assert wolfs == villagers
        assert wolfs[0]
        assert "Your turn" in wolfs[1]


def test_the_founder_returns_after_a_phase_change_to_the_same_seat_card_and_draft(server, phone):
    ann, bo, *_ = seats = server.party(*NAMES[:4])
    start(seats, "undercover")
    anns = phone()
    anns.sit(ann)
    caught_up(bo, "before", anns)
    word, phase = anns.peek(), bo.view()["game"]["phase"]
    anns.page.locator("#draft").fill("half a thought")
    anns.context.set_offline(True)
    expect(anns.page.get_by_text("Connection lost")).to_be_visible()
    server.restart()
    server.advance(360)
    assert bo.view()["game"]["phase"] != phase
    bo.do("say", text="meanwhile")
    anns.context.set_offline(False)
    expect(anns.stream.locator(".line--say .line__text")).to_have_text(["before", "meanwhile"])
    expect(anns.stream.locator(".line")).to_have_count(len(ann.view()["stream"]))
    expect(anns.page.get_by_text("Connection lost")).to_be_hidden()
    expect(anns.page.locator("#draft")).to_have_value("half a thought")
    assert (anns.peek(), anns.seat, bo.view()["founder"]) == (word, ann.seat, ann.seat)
