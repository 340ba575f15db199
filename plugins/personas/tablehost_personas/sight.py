"""Which of a card's fields everyone sees, and which are one seat's alone.

A view merges the two. They are told apart by rehearsing the instrument under each of its settings, and a
field that no rehearsal showed to everyone counts as the seat's own.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any

from tablehost import Instrument, Registry, Rehearsal, Request, Text, fields_of, improvise

AnyInstrument = Instrument[Any, Any, Any]

_SEATS = ["s1", "s2", "s3"]
_ROUNDS = 2


def is_public(instrument: AnyInstrument, state: str, field: str) -> bool:
    return type(instrument).show_to is Instrument.show_to or (state, field) in _public(instrument)


@lru_cache(maxsize=256)
def _public(instrument: AnyInstrument) -> frozenset[tuple[str, str]]:
    shown: set[tuple[str, str]] = set()
    own: set[tuple[str, str]] = set()
    for knobs in _settings(instrument):
        # A plugin that fails under one setting costs only what that rehearsal would have shown.
        with suppress(Exception):
            for room in _rehearsals(instrument, knobs):
                for card in room.room.cards.values():
                    own |= {(card.state, f) for seat in _SEATS for f in instrument.show_to(card, seat) or ()}
                    shown |= {(card.state, field) for field in instrument.show(card)}
    return frozenset(shown - own)


def _settings(instrument: AnyInstrument) -> Iterator[dict[str, Any]]:
    fields = fields_of(instrument.knobs)
    usual = improvise(Request({}, Text(), fields), Random(0)) | dict(instrument.sample)
    usual |= {f.name: [f"item {n}" for n in range(6)] for f in fields if f.required and f.kind == "list"}
    handed = usual | {field.name: _SEATS for field in fields if field.kind == "seats"}
    for base in (usual, handed) if handed != usual else (usual,):
        yield base
        for field in fields:
            values = [not field.default] if field.kind == "flag" else [c.value for c in field.choices]
            yield from (base | {field.name: [v] if field.kind == "choices" else v} for v in values)
    yield dict(instrument.sample)


def _rehearsals(instrument: AnyInstrument, knobs: dict[str, Any]) -> Iterator[Rehearsal]:
    """The room after each move of a card's life: once cut short, and once with everybody answering."""
    for answering in (_SEATS[:1], _SEATS * _ROUNDS):
        room = Rehearsal(Registry(instruments={instrument.id: instrument}), ("A", "B", "C"))
        handle = room.send("s1", {"do": "arm", "kind": instrument.id, "knobs": knobs}).handle
        yield room
        for seat in answering:
            for request in room.requests(seat)[:1]:
                room.send(seat, improvise(request, room.chance))
                yield room
        for verb in ("close", "reveal"):
            room.send("s1", {"do": verb, "target": handle})
            yield room
