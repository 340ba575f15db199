"""A rehearsed room of people and personas, with a record of all that each persona was told and did."""

import json
from dataclasses import dataclass, field, replace

from tablehost import Mind, Rehearsal, Text, plain
from tablehost.testing import shown
from tablehost_personas.mind import PersonaMind
from tablehost_personas.settings import Settings

PEOPLE = ("Ann", "Bo", "Cy", "Dee")


@dataclass
class Told:
    seat: str
    stage: str
    text: str


@dataclass
class Done:
    seat: str
    move: dict
    answer: object
    before: object
    """The room as the move found it."""


class Evening(Rehearsal):
    """Each persona gets a model of its own from `model_for(seat)`, so that none can pass a secret on."""

    def __init__(self, registry, model_for, *, personas=2, lang="en", seed=0):
        self.told, self.done, self.models = [], [], {}
        self.turns = 0
        self._model_for = model_for
        super().__init__(replace(registry, minds={"persona": _Minds(self)}), PEOPLE, lang=lang, seed=seed)
        cast = sorted(p.id for p in registry.personas.values() if p.facilitates and p.discoverable)
        for persona in cast[:personas]:
            self.do("s1", "invite", persona=persona)
        self.personas = [seat.id for seat in self.room.present if seat.persona]

    def do(self, seat, do, **fields):
        answer = super().send(seat, {"do": do, **fields})
        assert answer.ok, answer
        return answer

    def arm(self, seat, kind, title=None, audience=None, **knobs):
        return self.do(seat, "arm", kind=kind, title=title, audience=audience, knobs=knobs).handle

    def ask(self, persona, text="what do you make of it?", *, by="s1", **fields):
        self.do(by, "say", text=f"@{self.room.seats[persona].name} {text}", mentions=[persona], **fields)
        self.settle()

    def settle(self, seconds=20):
        assert self.think(), "the personas never came to rest"
        self.wait(seconds)
        assert self.think(), "the personas never came to rest"

    def send(self, seat, move, remember=None):
        before = self.room
        answer = super().send(seat, move, remember)
        if before.seats[seat].persona:
            self.done.append(Done(seat, dict(move), answer, before))
        return answer

    def sight(self, seat):
        return json.dumps(plain(self.view(seat), self.room.lang), ensure_ascii=False)


@dataclass
class _Recorder:
    evening: Evening
    seat: str

    def ask(self, call):
        self.evening.told.append(Told(self.seat, call.stage, shown(call)))
        return self.evening.models[self.seat].ask(call)


@dataclass
class _Minds(Mind):
    evening: Evening
    minds: dict = field(default_factory=dict)
    id = "persona"
    label = Text("AI")

    def think(self, chair):
        evening, seat = self.evening, chair.view().you
        if seat not in self.minds:
            evening.models[seat] = evening._model_for(seat)
            self.minds[seat] = PersonaMind(Settings(model="test", budget=10**12), _Recorder(evening, seat))
        calls = len(evening.told)
        self.minds[seat].think(chair)
        evening.turns += len(evening.told) > calls
