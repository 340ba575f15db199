"""Composed content: its sheet, and the envelope that takes its secret part."""

from typing import Annotated

import pydantic
from msgspec.structs import replace

from tablehost import (
    Action,
    Field,
    Item,
    Items,
    Label,
    Prose,
    Refusal,
    Text,
    fields_of,
    limits,
    listed,
    moves,
)
from tablehost_cartridges import moments, table
from tablehost_cartridges.expression import items
from tablehost_cartridges.moves import Answer
from tablehost_cartridges.play import Play
from tablehost_cartridges.schema import Blank, Compose
from tablehost_cartridges.state import Asking

Filled = dict[str, str | list[str]]
_LABEL = Label("{blank}", "{blank}")


class _Sheet(Action):
    model_config = pydantic.ConfigDict(coerce_numbers_to_str=True)


class _Short(_Sheet):
    value: Annotated[Item, _LABEL]


class _Long(_Sheet):
    value: Annotated[Prose, pydantic.Field(min_length=1), _LABEL]


class _Many(_Sheet):
    value: Annotated[Items, pydantic.Field(min_length=1), _LABEL]


def fields(moment: Compose) -> tuple[Field, ...]:
    hint = Text("Sealed in an envelope until it is revealed.", "会先封入信封，揭晓前别人看不到。")
    return tuple(
        replace(
            fields_of(_form(blank))[0],
            name=name,
            label=blank.label,
            hint=hint if name in moment.secret else None,
            secret=name not in moment.public,
        )
        for name, blank in moment.blanks.items()
    )


def read(moment: Compose, move: Answer) -> Filled:
    given, filled = {"text": move.text, **(move.model_extra or {})}, {}
    for name, blank in moment.blanks.items():
        try:
            filled[name] = (
                _form(blank).read({"value": given[name]} if given.get(name) is not None else {}).value
            )
        except Refusal as refusal:
            message = Text(
                *(refusal.message[lang].replace("{blank}", blank.label[lang]) for lang in ("en", "zh"))
            )
            raise Refusal(refusal.code, message, name) from None
    return filled


def default(play: Play, moment: Compose) -> Filled | None:
    if moment.default is None:
        return None
    lang, filled = play.turn.room.lang, Filled()
    for name, given in moment.default.items():
        texts = [play.written(each)[lang] for each in (given if isinstance(given, list) else [given])]
        joined = "\n".join(texts)
        filled[name] = joined.splitlines() if moment.blanks[name].many else joined
    return filled


def give(play: Play, moment: Compose, asking: Asking, filled: Filled | None, by: str | None) -> None:
    moments.lapse(play)
    if filled and moment.pad:
        if by:
            _jot(play, by, [filled[blank] for blank in moment.pad])
        filled = {blank: value for blank, value in filled.items() if blank not in moment.pad}
    named = {name: handle for name, handle in play.state.named.items() if name != asking.name}
    play.change(named=named)
    play.done_asking()
    card = _deposit(play, moment, asking.name, filled, by) if filled and moment.secret else None
    play.turn.note("composed", moment=asking.moment, by=by, card=card, filled=filled is not None)
    holders = play.state.keys.get(asking.name, ())
    play.keep(asking.name, None if filled is None else {**filled, "by": by})
    # Someone who took it on and then let it pass has seen nothing.
    if by in holders:
        play.change(keys=play.state.keys | {asking.name: (by,)})
    else:
        play.release(asking.name)


def _jot(play: Play, seat: str, notes: list[str | list[str]]) -> None:
    """Add to a seat's pad. It is armed as their own, so that it outlasts the game and no ending opens it."""
    turn = play.turn
    own = (c for c in turn.room.cards.values() if c.kind == "pad" and c.audience and seat in c.audience.seats)
    lines = [card.data for card in own] + [line for note in notes for line in items(note)]
    limits.LINE.check(len(text := "\n".join(lines)))
    directing, turn.directing = turn.directing, False
    try:
        turn.arm(seat, moves.Arm(kind="pad", knobs={"text": text}))
    finally:
        turn.directing = directing


def _deposit(play: Play, moment: Compose, name: str, filled: Filled, by: str | None) -> str:
    turn, parts = play.turn, []
    for blank, declared in moment.secret.items():
        text = value if isinstance(value := filled[blank], str) else "\n".join(value)
        labelled = Text("{label}: {text}", "{label}：{text}").format(label=declared.label, text=text)
        parts.append(labelled[turn.room.lang] if len(moment.secret) > 1 else text)
    text = "\n".join(parts)
    limits.LINE.check(len(text), next(iter(moment.secret)))
    table.sweep(play)
    title = listed(blank.label for blank in moment.secret.values())
    handle = turn.arm(by, moves.Arm(kind="deposit", knobs={"text": text}), title)
    turn.note("concealed", card=handle)
    state = play.state
    play.change(
        cards=(*state.cards, handle),
        named=state.named | {name: handle},
        envelopes=state.envelopes | {name: handle},
    )
    return handle


def _form(blank: Blank) -> type[_Short | _Long | _Many]:
    return _Many if blank.many else _Long if blank.long else _Short
