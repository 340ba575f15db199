"""Rooms and events as stored JSON, and views as JSON in one language."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
import pydantic
from msgspec.structs import replace

from tablehost.plugins.registry import Registry
from tablehost.room.state import AnyCard, Entry, Line, Room
from tablehost.text import LANGS, Lang, Text

T = TypeVar("T")


def _to_stored(value: object) -> object:
    if isinstance(value, Text):
        return value.en if value.en == value.zh else {"en": value.en, "zh": value.zh}
    if isinstance(value, pydantic.BaseModel):
        # Defaults are written too, so that a plugin which later changes one does not change old cards.
        return value.model_dump(mode="json")
    raise TypeError(f"{type(value).__name__} cannot be stored")


def _from_stored(kind: type, value: Any) -> object:
    if kind is Text:
        return Text(value) if isinstance(value, str) else Text(**value)
    if issubclass(kind, pydantic.BaseModel):
        return kind.model_validate(value)
    raise TypeError(f"{kind.__name__} cannot be stored")


def _reader(lang: Lang) -> msgspec.json.Encoder:
    def shown(value: object) -> object:
        if isinstance(value, Text):
            return value[lang]
        return value.model_dump(mode="json") if isinstance(value, pydantic.BaseModel) else str(value)

    return msgspec.json.Encoder(enc_hook=shown)


store = msgspec.json.Encoder(enc_hook=_to_stored).encode
_READERS = {lang: _reader(lang) for lang in LANGS}


def to_json(view: object, lang: Lang) -> bytes:
    """A view, or any part of one, with each Text in the reader's language."""
    return _READERS[lang].encode(view)


def plain(view: object, lang: Lang) -> Any:
    """The same as a JSON client gets it: only dicts, lists, strings and numbers."""
    return msgspec.json.decode(to_json(view, lang))


def fetch(stored: bytes, kind: type[T]) -> T:
    return msgspec.json.decode(stored, type=kind, dec_hook=_from_stored)


def without_authors(room: Room) -> Room:
    """The room as a snapshot may hold it: entries on open anonymous cards wait beside the ledger."""
    cards = {
        handle: replace(card, entries=()) if card.anonymous and card.state == "open" else card
        for handle, card in room.cards.items()
    }
    return replace(room, cards=cards)


def revive(room: Room, registry: Registry) -> Room:
    """Give plugins' values their types back. What no installed plugin can read is kept as it was stored."""
    game = room.game
    if game and not (game.halted and game.over):
        try:
            game = replace(
                game, state=_typed(game.state, registry.directors[game.director].state), halted=False
            )
        except (KeyError, ValueError, TypeError):
            game = replace(game, halted=True)
    return replace(
        room,
        game=game,
        cards={handle: _revive_card(card, registry) for handle, card in room.cards.items()},
        streams={key: tuple(revive_lines(lines, registry)) for key, lines in room.streams.items()},
    )


def revive_lines(lines: Iterable[Line], registry: Registry) -> list[Line]:
    return [replace(line, card=_revive_card(line.card, registry)) if line.card else line for line in lines]


def _revive_card(card: AnyCard, registry: Registry) -> AnyCard:
    try:
        knobs, data, entry = registry.instruments[card.kind].types
        entries = tuple(Entry(e.seat, _typed(e.value, entry)) for e in card.entries)
        typed = {"knobs": _typed(card.knobs, knobs), "data": _typed(card.data, data), "entries": entries}
    except Exception:
        # Reading runs the plugin's own validators, which may raise anything.
        return replace(card, stored=True)
    return replace(card, **typed, stored=False)


def _typed(value: object, kind: Any) -> Any:
    return msgspec.convert(value, kind, dec_hook=_from_stored)
