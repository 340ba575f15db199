"""Four phones play Undercover by tapping."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tablehost import load_registry
from tests.support.phones import LAPTOP

WORDS = ("Quokkaberry", "Xylomango")


@pytest.fixture(scope="module")
def registry(tmp_path_factory):
    """The shelf's Undercover, with one pair of words that can occur nowhere else."""
    registry = load_registry()
    rules, _ = registry.cartridges["undercover"].source.split("\ncontent:\n")
    path = tmp_path_factory.mktemp("shelf") / "undercover.yaml"
    pair = " | ".join(WORDS)
    path.write_text(f"{rules}\ncontent:\n  pairs: {{credit: Tests., en: {pair}, zh: {pair}}}\n", "utf-8")
    registry.cartridges["undercover"] = registry.read_cartridge(path)
    return registry


def heard(phone):
    return {word for word in WORDS if any(word in received for received in phone.received)}


def test_four_phones_reach_a_verdict_and_none_is_sent_anothers_word(phone):
    phones = {"Ann": phone(), "Bo": phone(), "Cy": phone(), "小雨": phone("zh")}
    code = phones["Ann"].create("Ann")
    for name in list(phones)[1:]:
        phones[name].join(code, name)
    phones["Ann"].load("Undercover")
    phones["Ann"].tap("Start")
    words = {name: each.peek() for name, each in phones.items()}
    (_, three), (odd, one) = Counter(words.values()).most_common()
    assert (three, one) == (3, 1)
    spy = next(name for name, word in words.items() if word == odd)
    watcher = phone(**LAPTOP)
    watcher.join(code, "Late")

    def play_round(living, suspect, last_tap=lambda: None):
        for name in living:
            phones[name].tap(re.compile("I've spoken|我说完了"))
        for name in living:
            if name == living[-1]:
                last_tap()
            pick = suspect if name != suspect else next(other for other in living if other != name)
            phones[name].tap(pick, phones[name].table)

    def nobody_has_heard_too_much():
        for each in (*phones.values(), watcher):
            each.page.reload()
            each.connected()
            expect(each.card("game")).to_be_visible()
        assert {name: heard(each) for name, each in phones.items()} == {n: {w} for n, w in words.items()}
        assert heard(watcher) == set()

    scapegoat = next(name for name in phones if name != spy)
    play_round(list(phones), scapegoat)
    expect(watcher.stream).to_contain_text(f"{scapegoat} is out, and was a civilian.")
    play_round([name for name in phones if name != scapegoat], spy, nobody_has_heard_too_much)

    for each in (*phones.values(), watcher):
        verdict = "平民获胜" if each is phones["小雨"] else "The civilians win"
        expect(each.card("game")).to_contain_text(verdict)
        expect(each.card("game").locator("li", has_text=odd)).to_contain_text(spy)
        assert each.overflowing() == []


def test_one_person_plays_with_practice_players(phone):
    ann = phone()
    ann.create("Ann")
    ann.load("Undercover")
    ann.tap("Add practice players")
    ann.tap("Start")
    assert ann.peek() in WORDS
    ann.tap("I've spoken")
    expect(ann.table.get_by_role("button", name="Abstain")).to_be_visible()
    ann.card("game").locator("summary").click()
    ann.tap("Stop it now")
    for word in WORDS:
        expect(ann.card("game")).to_contain_text(word)
