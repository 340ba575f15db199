"""The life of a card: the rules that hold whatever its instrument is."""

import logging
from collections.abc import Mapping
from random import Random
from traceback import walk_tb
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tablehost import limits
from tablehost.plugins.forms import Field
from tablehost.plugins.instrument import Change, Instrument, Scene, Why
from tablehost.refusal import Refusal
from tablehost.room import codec, events, table
from tablehost.room.moves import Arm, Away, Close, Reveal, Touch
from tablehost.room.rights import rights, sees, steward
from tablehost.room.state import AnyCard, Audience, Card, Entry
from tablehost.room.talk import audience_for
from tablehost.text import Text, folded, listed

if TYPE_CHECKING:
    from tablehost.plugins.registry import Registry
    from tablehost.room.turn import Turn

AnyInstrument = Instrument[Any, Any, Any]

log = logging.getLogger("tablehost")

# Runaway recursion would log a thousand.
_FRAMES = 50


class StageError(Exception):
    """An instrument tried to take a card outside the stages that it declared."""


def instrument_of(card: AnyCard, registry: "Registry") -> AnyInstrument | None:
    return None if card.stored else registry.instruments.get(card.kind)


def open_to(card: AnyCard, instrument: AnyInstrument, seat: str, awaited: bool) -> tuple[str, ...]:
    """The actions that a seat may do on a card now."""
    owed = [name for name, action in instrument.actions.items() if action.owed] if awaited else []
    return (*owed, *instrument.offers(card, seat))


def arm(turn: "Turn", seat: str | None, move: Arm) -> None:
    handle = place(turn, seat, move, None, None)
    if not turn.directing:
        turn.handle = handle


def place(
    turn: "Turn", seat: str | None, move: Arm, title: Text | None, labels: Mapping[str, Text] | None
) -> str:
    instrument = turn.registry.instruments.get(move.kind)
    if instrument is None:
        message = Text(
            "There is no instrument “{kind}”. Use one of: {known}.", "没有“{kind}”这个道具。可用：{known}。"
        )
        known = listed(turn.registry.instruments)
        raise Refusal("unknown_kind", message.format(kind=move.kind, known=known), "kind")
    knobs = instrument.knobs.read(move.knobs)
    audience = _audience(turn, seat, instrument, move)
    if audience and not turn.directing:
        table.check_within(turn.room, audience, knobs)
    setup = instrument.arm(knobs, _scene(turn, seat, audience))
    if setup.state != "open":
        _check_stage(instrument, "open", setup.state)
    silence = limits.SILENCE.most if setup.who and setup.state == "open" else None
    seconds = setup.seconds or silence
    secrets = [getattr(knobs, name) for name in instrument.secret_knobs]
    card: AnyCard = Card(
        handle=table.next_handle(turn.room, move.kind, audience),
        kind=move.kind,
        creator=seat,
        knobs=knobs,
        data=setup.data,
        state=setup.state,
        since=turn.now,
        title=title or (Text(move.title) if move.title else None),
        who=setup.who,
        entries=setup.entries,
        deadline=turn.now + seconds if seconds else None,
        timed=bool(setup.seconds),
        collects=bool(setup.who),
        anonymous=setup.anonymous,
        lasting=setup.lasting,
        directed=turn.directing,
        audience=audience,
        labels={value: label for value, label in (labels or {}).items() if value not in secrets},
    )
    if instrument.panel:
        _clear_panel(turn, card)
    else:
        table.check_room_for(turn, card)
    turn.emit(events.Armed(card))
    if card.state != "open" and instrument.recorded:
        turn.emit(events.Recorded(card.handle))
    close_if_all_in(turn, card.handle)
    return card.handle


def touch(turn: "Turn", seat: str, move: Touch) -> None:
    card = table.find(turn, seat, move.target)
    instrument = _available(turn, card)
    action = instrument.actions.get(move.action)
    if action is None:
        message = Text(
            "{handle} has no action “{action}”. It has: {known}.",
            "{handle} 没有“{action}”这个动作。可用：{known}。",
        )
        known = listed(instrument.actions) or Text("none", "无")
        raise Refusal("unknown_action", message.format(handle=card.handle, action=move.action, known=known))
    if card.state not in action.during:
        raise _not_open(card)
    if (
        seat not in instrument.awaits(card)
        if action.owed
        else move.action not in instrument.offers(card, seat)
    ):
        if action.owed and seat in card.who:
            message = Text(
                "You have already answered {handle}, and answers are final.",
                "你已经回应过 {handle}，不能更改。",
            )
            raise Refusal("already_in", message.format(handle=card.handle))
        raise _not_asked(card, instrument, seat)
    values = _whole_choices(move.model_extra or {}, instrument.form(card, move.action))
    change = instrument.touch(card, action.read(values), _scene(turn, seat, card.audience))
    if not turn.directing:
        turn.proof = change.proof
    _apply(turn, instrument, card, change)
    close_if_all_in(turn, card.handle)


def close(turn: "Turn", seat: str | None, move: Close) -> None:
    card = _command(turn, seat, move.target, "close")
    if card.state != "open":
        raise _not_open(card)
    _close(turn, _available(turn, card), card, "asked", seat)


def reveal(turn: "Turn", seat: str | None, move: Reveal) -> None:
    card = _command(turn, seat, move.target, "reveal")
    instrument = _available(turn, card)
    revealable = "revealed" in instrument.stages.get(card.state, ())
    if card.finished or not (revealable or card.state == "open"):
        message = Text("{handle} has nothing more to reveal.", "{handle} 没有可以揭晓的内容了。")
        raise Refusal("nothing_to_reveal", message.format(handle=card.handle))
    # A game's ending opens its cards whatever moment they declared.
    if not (instrument.may_reveal(card) or (turn.directing and revealable)):
        way = instrument.why_hidden(card) or Text(
            "Wait for the moment that the card names, or close it.", "请等到卡片上写明的时机，或者结束它。"
        )
        message = Text("{handle} cannot be revealed now. {way}", "{handle} 现在不能揭晓。{way}")
        raise Refusal("not_yet", message.format(handle=card.handle, way=way))
    _apply(turn, instrument, card, instrument.reveal(card, _scene(turn, seat, card.audience)))


def away(turn: "Turn", seat: str | None, move: Away) -> None:
    card = _command(turn, seat, move.target, "away")
    instrument = instrument_of(card, turn.registry)
    if card.state == "open" and not (instrument and instrument.panel):
        settle(turn, card, "asked")
    put_away(turn, card.handle)


def put_away(turn: "Turn", handle: str) -> None:
    card = turn.room.cards[handle]
    if card.anonymous and card.state == "open":
        _shuffle(turn, handle)
    turn.emit(events.PutAway(handle))


def settle(turn: "Turn", card: AnyCard, why: Why) -> None:
    """Close a card whatever its instrument does: if that fails or is gone, the card closes sealed."""
    if instrument := instrument_of(card, turn.registry):
        try:
            _close(turn, instrument, card, why, None)
            return
        except Exception as error:
            log_failure(f"instrument {card.kind}", error)
    if card.anonymous and card.state == "open":
        _shuffle(turn, card.handle)
    turn.emit(events.Staged(card.handle, "sealed" if card.state == "open" else card.state))


def after_departure(turn: "Turn") -> None:
    for card in turn.room.cards.values():
        if card.audience and not card.directed and not any(map(turn.room.has, card.audience.seats)):
            put_away(turn, card.handle)
            continue
        try:
            close_if_all_in(turn, card.handle)
        except Exception as error:
            log_failure(f"instrument {card.kind}", error)


def log_failure(plugin: str, error: Exception) -> None:
    """Say where a plugin failed, but not the exception's message, which may quote a secret."""
    frames = [(frame.f_code, line) for frame, line in walk_tb(error.__traceback__)][-_FRAMES:]
    place = f"{frames[-1][0].co_filename}:{frames[-1][1]}" if frames else "an unknown place"
    kind = type(error).__name__
    stack = [f"{code.co_filename}:{line} in {code.co_name}" for code, line in frames]
    facts = {"source": plugin, "error": kind, "place": place, "stack": stack}
    log.error("%s raised %s at %s", plugin, kind, place, extra={"event": "code_failed", "facts": facts})


def _audience(turn: "Turn", seat: str | None, instrument: AnyInstrument, move: Arm) -> Audience | None:
    if instrument.panel is None or (instrument.panel == "seat" and turn.directing):
        try:
            return audience_for(turn, seat, move.audience)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.message, "audience") from None
    if move.audience is not None:
        message = Text(
            "The {name} cannot be given an audience. Leave it out.", "{name}不能指定可见范围，请去掉这一项。"
        )
        raise Refusal("bad_value", message.format(name=instrument.name), "audience")
    return audience_for(turn, seat, [seat] if seat and instrument.panel == "seat" else None)


def _clear_panel(turn: "Turn", card: AnyCard) -> None:
    for old in turn.room.cards.values():
        if old.kind == card.kind and old.audience == card.audience:
            if old.directed and not turn.directing:
                raise _games_own(old)
            put_away(turn, old.handle)


def _scene(turn: "Turn", seat: str | None, audience: Audience | None) -> Scene:
    seats = [s for s in turn.room.present if audience is None or s.id in audience.seats]
    present = tuple([s.id for s in seats])
    return Scene(turn.now, turn.chance, seat, present, tuple([s.id for s in seats if not s.persona]))


def _available(turn: "Turn", card: AnyCard) -> AnyInstrument:
    if instrument := instrument_of(card, turn.registry):
        return instrument
    message = Text(
        "The plugin behind {handle} is not installed. The card can only be put away.",
        "{handle} 所需的插件未安装，这张卡片只能收起。",
    )
    raise Refusal("unavailable", message.format(handle=card.handle))


def _command(turn: "Turn", seat: str | None, handle: str, verb: str) -> AnyCard:
    room = turn.room
    card = table.find(turn, seat, handle)
    if turn.directing or verb in rights(room, card, seat):
        return card
    if card.directed:
        raise _games_own(card)
    founder = room.founder if verb != "reveal" and sees(card, room.founder) else None
    holders = dict.fromkeys(room.seats[s].name for s in (steward(room, card), founder) if s)
    message = Text(
        "That is not yours to do to {handle}. Ask: {names}.", "你无权这样处理 {handle}。请找：{names}。"
    )
    raise Refusal("not_yours", message.format(handle=card.handle, names=listed(holders)))


def _games_own(card: AnyCard) -> Refusal:
    message = Text(
        "{handle} belongs to the game and obeys only the game. To stop playing, abort the game.",
        "{handle} 属于正在进行的游戏，只听游戏指挥。想停下请中止游戏。",
    )
    return Refusal("game_card", message.format(handle=card.handle))


def _whole_choices(values: Mapping[str, Any], fields: tuple[Field, ...]) -> Mapping[str, Any]:
    """A text that names one choice is that choice, even if it has a comma and so looks like a list."""
    for field in fields:
        if field.kind == "choices" and isinstance(typed := values.get(field.name), str):
            names = (name for c in field.choices for name in (c.value, c.label.en, c.label.zh))
            if folded(typed) in map(folded, names):
                values = {**values, field.name: [typed]}
    return values


def _not_asked(card: AnyCard, instrument: AnyInstrument, seat: str) -> Refusal:
    names = open_to(card, instrument, seat, card.state == "open" and seat in instrument.awaits(card))
    named = Text("“{label}” ({name})", "“{label}”（{name}）")
    ways = listed(named.format(label=instrument.actions[name].label, name=name) for name in names)
    message = (
        Text(
            "{handle} does not take that from you. Now you can: {ways}.",
            "{handle} 不接受这个操作。你现在可以：{ways}。",
        )
        if names
        else Text(
            "{handle} is not asking that of you. You can watch it.", "{handle} 没有请你这样做，你可以旁观。"
        )
    )
    return Refusal("not_asked", message.format(handle=card.handle, ways=ways))


def _not_open(card: AnyCard) -> Refusal:
    message = Text(
        "{handle} is not taking that now. Arm a new card to go again.",
        "{handle} 现在不接受这个操作。想再来一次请新开一张。",
    )
    return Refusal("not_open", message.format(handle=card.handle))


def close_if_all_in(turn: "Turn", handle: str) -> None:
    card = turn.room.cards[handle]
    instrument = instrument_of(card, turn.registry)
    if instrument and card.state == "open" and card.collects and not instrument.awaits(card):
        _close(turn, instrument, card, "all_in", None)


def _close(turn: "Turn", instrument: AnyInstrument, card: AnyCard, why: Why, seat: str | None) -> None:
    # An anonymous card's last word is decided blind, so that no author can be copied into what is stored.
    blind = _anonymised(card, turn.chance) if card.anonymous and card.state == "open" else card
    change = instrument.close(blind, why, _scene(turn, seat, card.audience))
    if change.state in (None, "open", card.state) or (why == "time" and change.keep_deadline):
        raise StageError(f"{instrument.id}: closing must move the card on to another stage")
    # Found only at the commit, a value that cannot be stored would fail every other deadline with it.
    codec.store(change)
    _apply(turn, instrument, card, change)


def _apply(turn: "Turn", instrument: AnyInstrument, card: AnyCard, change: Change) -> None:
    handle, state = card.handle, change.state or card.state
    if state != card.state:
        _check_stage(instrument, card.state, state)
    hidden = card.anonymous and card.state == "open"
    if change.entries:
        turn.emit((events.Held if hidden else events.Entered)(handle, change.entries))
    if change.data is not None:
        turn.emit(events.Rewritten(handle, change.data))
    if state != card.state:
        if hidden:
            _shuffle(turn, handle)
        turn.emit(events.Staged(handle, state, card.deadline if change.keep_deadline else None))
        if instrument.recorded:
            turn.emit(events.Recorded(handle))


def _anonymised(card: AnyCard, chance: Random) -> AnyCard:
    values = [entry.value for entry in card.entries]
    chance.shuffle(values)
    return replace(card, entries=tuple(Entry(None, value) for value in values))


def _shuffle(turn: "Turn", handle: str) -> None:
    blind = _anonymised(turn.room.cards[handle], turn.chance)
    turn.emit(events.Shuffled(handle, tuple(entry.value for entry in blind.entries)))


def _check_stage(instrument: AnyInstrument, before: str, after: str) -> None:
    if after not in instrument.stages.get(before, ()):
        raise StageError(f"{instrument.id} does not declare the step from `{before}` to `{after}`")
