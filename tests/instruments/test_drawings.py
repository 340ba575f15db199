import pytest

from tablehost import LANGS
from tablehost.testing import run_trial
from tablehost.web.render import Renderer

MARKUP = "<img src=x>"
DECK = [MARKUP, "b", "c", "d", "e"]
CARDS = [
    ("deal", {"deck": DECK, "show_deck": True}),
    ("deal", {"deck": DECK * 2, "per": 2, "visibility": "others", "dealer_sees": True}),
    ("vote", {"options": DECK, "abstain": True, "seconds": 60}),
    ("vote", {"options": DECK, "multi": 2, "anon": True}),
    ("board", {"text": MARKUP, "columns": [MARKUP], "rows": [[MARKUP]], "counters": ["<img>"]}),
    ("clock", {"seconds": 3725}),
]


@pytest.fixture(scope="module")
def renderer(instruments):
    return Renderer(instruments)


@pytest.mark.parametrize(("kind", "knobs"), CARDS)
def test_every_view_is_drawn_by_its_own_template_with_text_kept_as_text(
    instruments, renderer, caplog, kind, knobs
):
    for seed in range(8):
        for step, seat, view in run_trial(instruments.instruments[kind], knobs, seed).sights():
            for lang in LANGS:
                drawn = [renderer.card(view, {"s1": MARKUP}, lang)]
                drawn += [renderer.card(record, {"s1": MARKUP}, lang, True) for record in step.records[seat]]
                assert not any("<img" in html or "style=" in html for html in drawn)
    assert caplog.records == []


def test_a_hand_is_drawn_only_under_its_cover(table, renderer):
    table.arm("deal", deck=["zebra"] * 4)
    table.do("close", "deal#1")
    view = table.view("s2")
    before, _, covered = renderer.card(view.cards[0], view.names, "en").partition("secret__face")
    assert "zebra" not in before
    assert "zebra" in covered.partition("</div>")[0]
    assert "zebra" not in renderer.card(view.stream[-1].card, view.names, "en", record=True)


def test_a_closed_vote_names_voters_abstainers_and_the_silent(table, renderer):
    table.arm("vote", options=["Tea", "Coffee"], abstain=True)
    for seat, options in (("s1", ["Coffee"]), ("s2", ["Coffee"]), ("s3", [])):
        table.touch(seat, "vote#1", "pick", options=options)
    table.do("close", "vote#1")
    view = table.view(None)
    words = renderer.card(view.cards[0], view.names, "en").striptags()
    assert "Coffee P1, P2 2 Tea 0 Abstained: P3 Did not vote: P4" in words
