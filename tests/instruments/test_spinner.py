import re

import pytest

from tablehost import Text, limits
from tablehost.web.render import Renderer

ALL = ["s1", "s2", "s3", "s4"]


@pytest.fixture(scope="module")
def draw(instruments):
    renderer = Renderer(instruments)

    def draw(table, seat=None, lang="en"):
        view = table.view(seat)
        return renderer.card(view.cards[0], view.names, lang)

    return draw


def under_the_pointer(html):
    wedge = re.search(r'<g transform="rotate\(0.0\)" class="spinner__won">(.*?)</g>', html, re.DOTALL)[1]
    return re.findall(r">([^<]+)</text>", wedge)


@pytest.mark.parametrize("count", [1, 2, 3, 7, 24])
def test_it_spins_at_once_and_the_wheel_lands_on_the_winner(seated, draw, count):
    for seed in range(5):
        table = seated(seed=seed)
        table.arm("spinner", "s2", options=[f"No{n}" for n in range(count)])
        spun = table.result("spinner#1")
        assert spun.landed == {"s2": spun.option}
        assert under_the_pointer(draw(table)) == [spun.option]


@pytest.mark.parametrize(
    ("option", "lines"),
    [
        ("Sing a whole song", ["Sing a", "whole s…"]),
        ("给大家唱一首最喜欢的歌", ["给大家唱", "一首最…"]),
        ("Supercalifragilistic", ["Superc…"]),
    ],
)
def test_a_long_label_is_cut_on_the_wheel_and_whole_beside_it(table, draw, option, lines):
    table.arm("spinner", options=[option] * 2)
    assert under_the_pointer(draw(table)) == lines
    assert f">{option}</b>" in draw(table)


def test_the_longest_list_still_lands_and_names_every_option(table, draw):
    options = [f"No{n}" for n in range(limits.ITEMS.most)]
    table.arm("spinner", options=options)
    assert draw(table).count("spinner__won") == 1
    assert re.findall(r'<li dir="auto">(.*?)</li>', draw(table)) == options


def test_options_stay_text_and_take_a_games_labels(table, draw):
    table.arm("spinner", options=["<img>", "wolf"])
    table.amend("spinner#1", labels={"wolf": Text("Wolf", "狼人")})
    assert "<img" not in draw(table)
    assert ">狼人</text>" in draw(table, lang="zh")


def test_more_seats_than_options_all_get_one_and_stragglers_are_named(table, draw):
    table.arm("spinner", options=["Tea", "Coffee"], who=ALL)
    table.touch("s3", "spinner#1", "spin")
    assert table.touch("s3", "spinner#1", "spin").code == "already_in"
    table.wait(limits.SILENCE.most + 1)
    assert list(table.result("spinner#1").landed) == ["s3", "s1", "s2", "s4"]
    assert "The room spun for: P1, P2, P4" in draw(table).striptags()


def test_a_hidden_spin_is_drawn_alike_outside_its_cover_whatever_it_is(seated, draw):
    outsides, results = set(), set()
    for seed in range(8):
        table = seated(seed=seed)
        table.arm("spinner", options=["Tea", "Coffee", "Milk"], visibility="own")
        results.add(option := table.result("spinner#1").option)
        before, cover, rest = draw(table, "s1").partition('secret__face">')
        inside, _, after = rest.partition("</div>")
        assert cover
        assert inside == option
        outsides.add((before, after, draw(table, "s2")))
    assert (len(results), len(outsides)) == (3, 1)


def test_an_empty_list_is_refused_beside_its_field(table):
    assert table.arm("spinner", options=[]).field == "options"
