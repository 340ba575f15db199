"""The roll and the spinner, from their sheets to their ends."""

import pytest
from playwright.sync_api import expect

from tablehost import limits

NOTE_MOTION = """
window.moved = [];
addEventListener("animationend", (event) => event.elapsedTime && moved.push(event.animationName));
"""


@pytest.fixture
def seats(server):
    return server.party("Ann", "Bo", "Cy")


def sitting(phone, client, **options):
    screen = phone(**options)
    screen.page.add_init_script(NOTE_MOTION)
    screen.sit(client)
    return screen


def arm(screen, sheet, *who):
    for name in who:
        sheet.locator("[data-field=who]").get_by_label(name).check()
    screen.tap("Put it on the table", sheet)
    expect(sheet).to_be_hidden()


def test_a_roll_at_once_and_then_handed_round_in_secret(server, seats, phone):
    ann = sitting(phone, seats[0])
    sheet = ann.sheet("roll")
    sheet.locator("[name=dice]").fill("6")
    ann.tap("Put it on the table", sheet)
    expect(sheet.locator("[data-field=dice] .refusal")).to_contain_text("Write d6")
    sheet.locator("[name=dice]").fill("２D6 + 1")
    arm(ann, sheet)
    total = seats[1].card("roll#1")["throws"]["s1"]["total"]
    expect(ann.stream.locator(".roll__total")).to_have_text(str(total))
    expect(ann.stream.locator(".roll__die circle")).to_have_count(total - 1)

    sheet = ann.sheet("roll")
    sheet.locator("[name=dice]").fill("d20")
    sheet.get_by_label("Its holder alone").check()
    sheet.locator("summary").click()
    sheet.get_by_label("Break ties with more throws").check()
    arm(ann, sheet, "Ann", "Bo", "Cy")
    ann.tap("Roll", ann.card("roll#2"))
    assert ann.peek() == str(seats[0].card("roll#2")["yours"]["total"])
    seats[1].do("touch", target="roll#2", action="roll")
    server.advance(limits.SILENCE.most + 1)
    ann.tap("Reveal")
    expect(ann.stream.locator(".roll__row")).to_have_count(3)
    expect(ann.stream.locator(".roll__row--leads")).to_have_count(1)
    expect(ann.stream).to_contain_text("The room rolled for: Cy")
    assert ann.overflowing() == []
    assert ann.page.evaluate("moved") == []


def test_a_spinner_at_once_and_then_handed_round_turns_for_each_spin(seats, phone):
    ann = sitting(phone, seats[0], reduced_motion="no-preference")
    sheet = ann.sheet("spinner")
    sheet.locator("[name=options]").fill("Truth，大冒险，Sing")
    arm(ann, sheet)
    option = seats[1].card("spinner#1")["throws"]["s1"]["option"]
    expect(ann.stream.locator(".spinner__won")).to_have_text(option)

    sheet = ann.sheet("spinner")
    sheet.locator("[name=options]").fill("Tea\nCoffee")
    arm(ann, sheet, "Ann", "Bo", "Cy")
    ann.tap("Spin", ann.card("spinner#2"))
    expect(ann.card("spinner#2").locator(".spinner__results li")).to_have_count(1)
    seats[1].do("touch", target="spinner#2", action="spin")
    expect(ann.card("spinner#2").locator(".spinner__spun")).to_have_css("animation-name", "spinner-land")
    ann.page.wait_for_function("() => moved.includes('spinner-land')")
    seats[2].do("touch", target="spinner#2", action="spin")
    landed = [spin["option"] for spin in seats[2].card("spinner#2")["throws"].values()]
    expect(ann.stream.locator('[data-handle="spinner#2"] .spinner__results b')).to_have_text(landed)
    assert ann.overflowing() == []
