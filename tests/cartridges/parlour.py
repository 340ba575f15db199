"""Small cartridges at a rehearsed table."""

import json
from copy import copy

from tablehost import Mind, Rehearsal, Text, load_registry, plain
from tablehost_cartridges.cartridge import FlowCartridge

REGISTRY = load_registry()
BASE = {
    "id": "parlour",
    "name": "Parlour",
    "summary": "A test.",
    "players": {"min": 1, "max": 6},
    "minutes": 1,
    "rules": "Play.",
    "brief": "Host it.",
    "contract": {"once": {"text": "It ends once.", "law": "one_ending"}},
}
PAUSE = {"wait": "time", "seconds": 50}


class Mute(Mind):
    """A connected model that never answers by itself."""

    label = Text("mute")

    def think(self, chair):
        pass


def flowing(*steps, **book):
    flow = {"play": {"name": "Play", "steps": [*steps, {"end": "done"}]}}
    return {"flow": flow, "endings": {"done": {"verdict": "Done."}}} | book


class Table(Rehearsal):
    def __init__(self, book, people=3, model=False):
        registry = copy(REGISTRY)
        registry.cartridges, registry.minds = {}, dict(REGISTRY.minds)
        registry.cartridges["parlour"] = FlowCartridge(
            json.dumps(BASE | book), "parlour.yaml", registry.instruments
        )
        if model:
            registry.minds[registry.personas["marlow"].mind] = Mute()
        super().__init__(registry, ["Ann", "Bo", "Cy", "Di"][:people])

    def do(self, by, do, **fields):
        answer = self.send(by, {"do": do, **fields})
        assert answer.ok, answer.message
        return self

    def refused(self, by, do, **fields):
        answer = self.send(by, {"do": do, **fields})
        assert not answer.ok
        return answer

    def load(self, **fields):
        return self.do("s1", "load", cartridge="parlour", **fields)

    def start(self, **fields):
        return self.load(**fields).do("s1", "start")

    def game(self, seat=None):
        return plain(self.view(seat), "en")["game"]

    def seen(self, seat):
        return json.dumps(plain(self.view(seat), "en"))

    def lines(self, seat=None):
        return [line.text.en for line in self.view(seat).stream if line.text]

    def sheet(self, seat):
        return next((r for r in self.requests(seat) if r.move["do"] == "answer"), None)

    def answer(self, seat, **fields):
        return self.do(seat, "answer", moment=self.sheet(seat).move["moment"], **fields)
