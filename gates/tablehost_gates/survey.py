"""Every kind of request that the installed minds make, gathered from rehearsed rooms with no real model."""

import logging
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any

from tablehost import LANGS, Assembled, Lang, Persona, Registry, Rehearsal, Request, fields_of, improvise
from tablehost.testing import QuietModel

_MOST_MOVES = 120
"""Of one game. A flow shows each kind of step in its first rounds."""
_FOUNDER = "s1"


@dataclass(frozen=True)
class Asked:
    stage: str
    lang: Lang
    occasion: str
    whole: Assembled
    history: str
    """The part of it that records what was said in the room."""
    owed: Request | None = None
    """What the persona owed the room when it made the call."""

    @property
    def place(self) -> str:
        return f"request `{self.stage}` ({self.lang}), {self.occasion}"


# Two gates read the same survey.
@lru_cache(maxsize=1)
def survey(registry: Registry) -> list[Asked]:
    # The model gives empty answers, and each would be logged as a lost turn.
    level = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        return [
            asked for mind in registry.minds for lang in LANGS for asked in _evening(registry, mind, lang)
        ]
    finally:
        logging.disable(level)


def _evening(registry: Registry, mind: str, lang: Lang) -> Iterator[Asked]:
    played = (persona for persona in registry.personas.values() if persona.mind == mind)
    if cast := sorted(played, key=lambda persona: not persona.facilitates)[:2]:
        room = _Room(registry, cast, lang)
        yield from _talk(room)
        yield from _cards(room)
        for game in registry.cartridges:
            yield from _game(_Room(registry, cast, lang), game)


def descriptions(schema: Any) -> Iterator[str]:
    return (part["description"] for part in parts(schema) if "description" in part)


def parts(schema: Any) -> Iterator[dict[str, Any]]:
    """A schema, and every schema inside it."""
    if isinstance(schema, list):
        for item in schema:
            yield from parts(item)
    elif isinstance(schema, dict):
        yield schema
        for key, inner in schema.items():
            # The keys under these are names, and a field may well be named `description`.
            yield from parts(list(inner.values()) if key in ("properties", "$defs") else inner)


class _Room:
    """Personas think only when asked to, and on a copy, since thinking at every move would take seconds."""

    def __init__(self, registry: Registry, cast: list[Persona], lang: Lang) -> None:
        self.lang, self.mind = lang, registry.minds[cast[0].mind]
        seated = {**registry.minds, self.mind.id: self.mind.through(QuietModel())}
        self.table = Rehearsal(replace(registry, minds=seated), ["Ann", "Bo"], lang=lang)
        self.table.send(_FOUNDER, {"do": "wake", "on": False})
        for persona in cast:
            self.table.send(_FOUNDER, {"do": "invite", "persona": persona.id})
        self.personas = [seat.id for seat in self.table.room.present if seat.persona]
        for seat in self.personas:
            seated[self.mind.id].think(self.table.chair(seat))

    def after(
        self, occasion: str, move: dict[str, Any] | None, seat: str = "", **script: Any
    ) -> Iterator[Asked]:
        """What a persona would ask once the founder had made this move."""
        table, seat = copy(self.table), seat or self.personas[0]
        table.history, table.drafts, table.alarms = [], [], {}
        if move and not table.send(_FOUNDER, move).ok:
            return
        owed = next((request for request in table.requests(seat) if request.owed), None)
        model = QuietModel(**{"speech": {"line": "hm"}, **script})
        self.mind.through(model).think(table.chair(seat))
        if not model.calls:
            # It was waiting for people to finish typing.
            table.now = table.alarms.get(seat, table.now)
            self.mind.through(model).think(table.chair(seat))
        # Calls that are started early arrive in any order.
        for call in sorted(model.calls, key=lambda call: call.stage):
            yield Asked(call.stage, self.lang, occasion, self.mind.assemble(call), call.prompt.history, owed)

    def mention(self, occasion: str, **script: Any) -> Iterator[Asked]:
        return self.after(occasion, {"do": "say", "text": "well", "mentions": self.personas[:1]}, **script)


def _talk(room: _Room) -> Iterator[Asked]:
    yield from room.after("in open talk", {"do": "say", "text": "hello"})
    yield from room.after("in a whisper", {"do": "say", "text": "psst", "to": room.personas[:1]})
    yield from room.mention("in a search for a guest", speech=[{"search": "host"}, {"line": "hm"}])
    refused = {"moves": [{"do": "close", "target": "gone#1"}]}
    yield from room.mention("at work on the table", prop={"wanted": True}, act=[refused, {}])


def _cards(room: _Room) -> Iterator[Asked]:
    for kind, instrument in room.table.registry.instruments.items():
        seats = {f.name: [_FOUNDER, room.personas[0]] for f in fields_of(instrument.knobs) if f.name == "who"}
        arm = {"do": "arm", "kind": kind, "knobs": {**instrument.sample, **seats}}
        yield from room.after(f"with instrument `{kind}`", arm)


def _game(room: _Room, game: str) -> Iterator[Asked]:
    table, chance, place = room.table, Random(0), f"cartridge `{game}`"
    least = table.registry.cartridges[game].players[0]
    while len(table.room.present) <= least:
        table.join(f"Guest {len(table.room.present)}")
    if not table.send(_FOUNDER, {"do": "load", "cartridge": game, "host": room.personas[0]}).ok:
        return
    yield from room.mention(f"before {place}")
    for guest in room.personas[1:]:
        table.send(_FOUNDER, {"do": "sit", "playing": True, "seat": guest})
    for person in table.room.present:
        if not person.persona:
            table.send(person.id, {"do": "sit", "playing": True})
    table.send(_FOUNDER, {"do": "start"})
    seen: set[object] = set()
    for turn in range(_MOST_MOVES):
        if table.room.game is None or table.room.game.over:
            break
        owing = ((s.id, r) for s in table.room.present for r in table.requests(s.id) if r.owed)
        seat, request = next(owing, ("", None))
        if request is None:
            if table.room.due is None:
                break
            table.wait(table.room.due - table.now)
            continue
        kind = (request.directive or request.label, *(field.kind for field in request.fields))
        if seat in room.personas and kind not in seen:
            seen.add(kind)
            yield from room.after(f"in {place}", None, seat)
        said = {"do": "say", "text": f"w{turn}?", "mentions": room.personas[:1]}
        move = said if request.move["do"] == "spoken" else improvise(request, chance, f"w{turn}")
        if not table.send(seat, move).ok and table.room.due is not None:
            table.wait(table.room.due - table.now)
        if turn == 0:
            yield from room.mention(f"in talk beside {place}")
    yield from room.mention(f"after {place}")
