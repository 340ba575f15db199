"""The game's cards."""

from typing import Any

import msgspec
import pydantic

from tablehost import Knobs, Text, moves
from tablehost_cartridges import steps as s
from tablehost_cartridges.audit_record import AnyCard
from tablehost_cartridges.expression import FlowError, items
from tablehost_cartridges.knobs import Setting, conceals, kind_of
from tablehost_cartridges.play import Play
from tablehost_cartridges.state import Waiting
from tablehost_cartridges.wording import Wording


def use(play: Play, step: s.Use, settings: list[Setting]) -> None:
    turn, kind = play.turn, kind_of(step)
    instrument = turn.registry.instruments[kind]
    knobs, labels = _knobs(play, instrument.knobs, settings)
    audience = step.channel or (play.seats(step.to) if step.to else None)
    if audience is None and instrument.panel == "seat":
        keeper = play.state.host or play.state.stand_in
        audience = [keeper] if keeper and turn.room.has(keeper) else []
    if step.name:
        named = {name: handle for name, handle in play.state.named.items() if name != step.name}
        play.change(named=named, unread=tuple(name for name in play.state.unread if name != step.name))
        play.keep(step.name, None)
    # To an instrument no seats means everyone, but a step for a role that nobody holds is for nobody.
    if (
        audience == []
        or (step.channel and step.channel not in turn.room.channels)
        or any(field.kind == "seats" and not knobs[field.name] for field, _ in settings)
    ):
        return
    sweep(play)
    move = moves.Arm(kind=kind, knobs=knobs, audience=audience)
    handle = turn.arm(play.state.host, move, play.text(step.title), labels)
    card = turn.room.cards[handle]
    play.change(cards=(*play.state.cards, card.handle))
    if _hiding(play, card):
        turn.note("concealed", card=card.handle)
    if step.name:
        play.change(named=play.state.named | {step.name: card.handle}, unread=(*play.state.unread, step.name))
    if not step.alongside:
        await_card(play, card, play.text(step.prompt))
    read_results(play)


def taking_input(card: AnyCard | None) -> bool:
    return card is not None and card.state == "open" and card.deadline is not None


def await_card(play: Play, card: AnyCard | None, prompt: Text | None) -> None:
    if card and taking_input(card):
        waiting = Waiting(
            play.turn.now,
            card.deadline if card.timed else None,
            card=card.handle,
            asks=card.collects,
            public=card.audience is None,
            awaiting=awaited(play, card),
            prompt=prompt,
        )
        play.change(waiting=waiting)


def awaited(play: Play, card: AnyCard) -> tuple[str, ...]:
    """Nobody, for an anonymous card: the order in which it is answered must not reach the ledger."""
    return () if card.anonymous else tuple(play.turn.registry.instruments[card.kind].awaits(card))


def named(play: Play, name: str | None) -> AnyCard | None:
    return play.turn.room.cards.get(play.state.named.get(name or "", ""))


def read_results(play: Play) -> None:
    for name in play.state.unread:
        if not taking_input(card := named(play, name)):
            play.change(unread=tuple(other for other in play.state.unread if other != name))
            if card:
                _read(play, name, card)


def close(play: Play, name: str) -> None:
    if (card := named(play, name)) and card.state == "open":
        play.turn.play(play.state.host, moves.Close(target=card.handle))
    read_results(play)


def reveal(play: Play, step: s.Reveal) -> None:
    if card := named(play, step.reveal):
        play.turn.note("reveal", card=card.handle)
        _open(play, card.handle)
        play.release(step.reveal)
        # A composed envelope's result is its blanks, which the flow already holds.
        if play.state.envelopes.get(step.reveal) != card.handle:
            _read(play, step.reveal, play.turn.room.cards[card.handle])
    if step.name:
        play.keep(step.name, play.state.values.get(step.reveal))


def away(play: Play, name: str) -> None:
    if card := named(play, name):
        if _hiding(play, card):
            raise FlowError(f"`{name}` is still hidden; `reveal` it before it is put away")
        play.turn.play(play.state.host, moves.Away(target=card.handle))


def sweep(play: Play) -> None:
    """Put away the game's spent cards, so that the table holds only what matters now."""
    read_results(play)
    cards = play.turn.room.cards
    for handle in play.state.cards:
        if handle in cards and cards[handle].finished:
            play.turn.play(play.state.host, moves.Away(target=handle))
    play.change(cards=tuple(handle for handle in play.state.cards if handle in play.turn.room.cards))


def open_all(play: Play) -> None:
    """The final reveal. What was hidden stays on the table, face up, and so does a public panel."""
    turn = play.turn
    for card in [turn.room.cards[handle] for handle in play.state.cards if handle in turn.room.cards]:
        instrument = turn.registry.instruments[card.kind]
        if conceals(instrument):
            _open(play, card.handle)
        elif instrument.panel != "room" or card.deadline:
            turn.play(play.state.host, moves.Away(target=card.handle))


def _hiding(play: Play, card: AnyCard) -> bool:
    return conceals(play.turn.registry.instruments[card.kind], vars(card.knobs)) and not card.finished


def _open(play: Play, handle: str) -> None:
    turn = play.turn
    card = turn.room.cards[handle]
    if card.state == "open" and "revealed" not in turn.registry.instruments[card.kind].stages["open"]:
        turn.play(play.state.host, moves.Close(target=handle))
    if not turn.room.cards[handle].finished:
        turn.play(play.state.host, moves.Reveal(target=handle))


def _read(play: Play, name: str, card: AnyCard) -> None:
    result = _data(play, play.turn.registry.instruments[card.kind].result(card))
    play.turn.note("result", name=name, card=card.handle)
    play.keep(name, result)


def _data(play: Play, value: Any) -> Any:
    """A result as JSON holds it, so that the flow reads the same before and after a restart."""
    match value:
        case str() | int() | None:
            return value
        case list() | tuple():
            return [_data(play, item) for item in value]
        case dict():
            return {str(key): _data(play, item) for key, item in value.items()}
        case msgspec.Struct():
            return _data(play, msgspec.structs.asdict(value))
        case pydantic.BaseModel():
            return value.model_dump(mode="json")
        case Text():
            return value[play.turn.room.lang]
    return msgspec.to_builtins(value)


def _knobs(play: Play, form: type[Knobs], settings: list[Setting]) -> tuple[dict[str, Any], dict[str, Text]]:
    knobs: dict[str, Any] = {}
    labels: dict[str, Text] = {}
    listed: set[str] = set()
    for field, setting in settings:
        if isinstance(setting, Wording):
            text = play.written(setting)
            knobs[field.name] = shown = text[play.turn.room.lang].strip()
            labels[shown] = text
        elif field.kind == "seats":
            knobs[field.name] = play.seats(setting)
        elif field.kind == "list":
            value = play.value(setting)
            knobs[field.name] = [str(item) for item in items(value)]
            listed.update(knobs[field.name])
            if isinstance(value, dict) and _takes(form, field.name, value):
                knobs[field.name] = value
        elif field.kind == "grid":
            knobs[field.name] = [[str(cell) for cell in items(row)] for row in items(play.value(setting))]
            listed.update(*knobs[field.name])
        else:
            knobs[field.name] = play.value(setting)
    # Labels are public, so they cover every player or every term, and never only those in a hidden deck.
    for family in (play.state.players, play.book.terms):
        if not listed.isdisjoint(family):
            labels |= {value: play.label(value) for value in family}
    return knobs, labels


def _takes(form: type[Knobs], knob: str, mapping: dict[str, Any]) -> bool:
    """Whether a list knob reads a mapping whole, as counters do. The others are given its keys."""
    try:
        form.model_validate({knob: mapping})
    except pydantic.ValidationError as invalid:
        return all(error["loc"][:1] != (knob,) for error in invalid.errors())
    return True
