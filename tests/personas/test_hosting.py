"""Whole games of Undercover with a persona as the host."""

import itertools
import re
import threading
from random import Random

import pytest

from tablehost import LANGS, Rehearsal, events, improvise, load_registry
from tablehost_personas import PersonaMind, Settings
from tests.support import model as scripted
from tests.support.model import ModelServer
from tests.support.serving import ThreadServer

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
HOST = "s6"


def connected(model):
    registry = load_registry()
    registry.minds["persona"] = PersonaMind(Settings("scripted", model.url))
    return registry


class Evening:
    """Plays a game to its verdict."""

    def __init__(self, model, lang):
        self.registry = connected(model)
        self.table = table = Rehearsal(self.registry, NAMES, lang=lang, seed=1)
        chance = Random(1)
        players = list(table.room.seats)
        assert table.send("s1", {"do": "load", "cartridge": "undercover"}).ok
        for seat in players:
            assert table.send(seat, {"do": "sit", "playing": True}).ok
        assert table.send("s1", {"do": "start"}).ok
        deals = (card for seat in players for card in table.view(seat).cards if card["kind"] == "deal")
        self.words = {word for card in deals for word in card["hand"]}
        for seat in itertools.islice(itertools.cycle(players), 1_000):
            if table.view(None).game["winner"]:
                break
            self.think()
            self.calls_before_reveal = list(model.requests)
            if owed := next((request for request in table.requests(seat) if request.owed), None):
                clue = {"do": "say", "text": f"Clue from {seat}."}
                assert table.send(seat, clue if owed.move["do"] == "spoken" else improvise(owed, chance)).ok
        self.think()
        assert table.view(None).game["winner"]
        assert table.room.game.over

    def think(self):
        assert self.table.think()

    def events(self, kind):
        return [event for _, event in self.table.history if isinstance(event, kind)]

    @property
    def moments(self):
        return [note for note in self.events(events.Noted) if note.what == "moment"]

    def said(self, kind, seat):
        lang = self.table.room.lang
        return [e.text[lang] for e in self.events(events.Posted) if (e.kind, e.seat) == (kind, seat)]


def holds(call, word):
    return bool(re.search(rf"(?<![a-z]){re.escape(word)}(?![a-z])", call.text))


@pytest.mark.parametrize("lang", LANGS)
def test_a_game_is_voiced_with_one_call_a_moment_and_no_word_before_the_reveal(lang):
    with ModelServer(then=lambda call: {"text": f"Scripted line {call.number}."}) as model:
        evening = Evening(model, lang)
    assert len(model.requests) == len(evening.moments) >= 3
    assert evening.said("say", HOST) == [f"Scripted line {call.number}." for call in model.requests]
    assert evening.said("stock", None) == []
    assert len({call.body["messages"][0]["content"] for call in model.requests}) == 1
    assert "Clue from s2." in model.requests[1].text

    assert len(evening.words) == 2
    assert evening.calls_before_reveal == model.requests[:-1]
    for word in evening.words:
        assert [call for call in model.requests if holds(call, word)] == model.requests[-1:]


@pytest.mark.parametrize("lang", LANGS)
def test_with_a_failing_model_stock_lines_serve_and_never_reach_it(lang):
    faults = [scripted.status(500), scripted.echo, scripted.no_choices, scripted.status(429)]
    with ModelServer(then=lambda call: faults[call.number % len(faults)](call)) as model:
        evening = Evening(model, lang)
    stock = evening.said("stock", None)
    assert len(model.requests) >= len(stock) == len(evening.moments) >= 3
    assert evening.said("say", HOST) == []
    assert not [line for line in stock for call in model.requests if line in call.text]


def test_in_a_served_room_moves_go_on_while_the_model_thinks(tmp_path):
    asked, moved = threading.Event(), threading.Event()

    def slow(call):
        asked.set()
        moved.wait(20)
        return {"text": "All aboard."}

    with ModelServer(slow) as model:
        server = ThreadServer(connected(model), tmp_path / "rooms.db")
        try:
            ann, bo, _ = server.party("Ann", "Bo", "Cy")
            with ann.socket() as socket:
                ann.do("load", cartridge="undercover")
                ann.do("start")
                assert asked.wait(20)
                bo.do("say", text="Mine is round.")
                moved.set()
                socket.until(lambda frame: "All aboard." in str(frame))
            said = [line["text"] for line in ann.view()["stream"] if line["kind"] in ("say", "stock")]
        finally:
            server.stop()
    assert said == ["Mine is round.", "All aboard."]
    assert len(model.requests) == 1
