from dataclasses import replace

import pytest

from tablehost import LANGS, Rehearsal
from tablehost.testing import QuietModel
from tablehost_personas import PersonaMind, Settings
from tests.support.quiz import REGISTRY

LOAD = {"do": "load", "cartridge": "date_coach"}


def dating(lang="en"):
    mind = PersonaMind(Settings("test"), QuietModel())
    table = Rehearsal(replace(REGISTRY, minds={**REGISTRY.minds, "persona": mind}), ["Ann"], lang=lang)
    assert table.send("s1", LOAD).ok
    table.wait(30)
    return table


@pytest.mark.parametrize("lang", LANGS)
def test_rowan_is_the_date_and_dot_whispers_each_with_their_own_brief(lang):
    table = dating(lang)
    views = {seat.persona: table.view(seat.id).game for seat in table.room.present if seat.persona}
    assert {persona: game["whispers"] for persona, game in views.items()} == {"rowan": False, "dot": True}
    book = REGISTRY.cartridges["date_coach"].book
    for part in book.parts.values():
        readers = [persona for persona, game in views.items() if part.brief[lang] in game["brief"][lang]]
        assert readers == [part.persona]
    assert all(book.brief[lang] in game["brief"][lang] for game in views.values())


def test_a_tap_ends_it_and_nobody_wins():
    table = dating()
    (finish,) = (request.move for request in table.view("s1").game["requests"])
    assert table.send("s1", finish).ok
    game = table.view("s1").game
    assert (game["over"], list(game["winners"])) == (True, [])


def test_without_a_model_it_says_what_it_needs():
    table = Rehearsal(REGISTRY, ["Ann"])
    assert "model" in table.send("s1", LOAD).message.en
    assert table.room.game is None
