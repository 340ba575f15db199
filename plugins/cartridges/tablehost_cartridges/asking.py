"""Moments that the flow waits for. Each goes to the host, then to the stand-in, then to its default."""

import ast
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tablehost import Refusal, Text
from tablehost_cartridges import composing, moments, rulings
from tablehost_cartridges import steps as s
from tablehost_cartridges.moves import Answer
from tablehost_cartridges.play import Play
from tablehost_cartridges.schema import Compose, Ruling, Voice
from tablehost_cartridges.state import Asking, Waiting


def take(play: Play, step: s.Moment) -> None:
    moment = play.book.moments[step.moment]
    if isinstance(moment, Voice):
        moments.cue(play, step.moment)
        return
    moments.drop_overtaken(play)
    first = next(iter(play.seats(step.by)), None) if step.by and play.value(step.by) else play.state.host
    name = step.name or step.moment
    asking = Asking(moments.next_id(play, step.moment), step.moment, name, moments.told(play, moment.facts))
    play.turn.note("moment", moment=step.moment, kind=moment.kind)
    play.change(waiting=Waiting(play.turn.now, asks=True))
    if isinstance(moment, Ruling):
        key = moments.told(play, moment.key)
        asking = replace(
            rulings.posed(play, moment, asking),
            facts=asking.facts | key,
            secrets=tuple(_texts(key)),
            keys=_keys(play, moment),
        )
        if not asking.open:
            rulings.give(play, moment, asking, {}, None)
            return
    else:
        play.keep(name, None)
        play.release(name)
        asking = replace(asking, keys=(name,) if moment.secret else ())
    _put(play, asking, first)


def follow(play: Play) -> bool:
    """Go on from a deadline, a departure or an answer. Returns whether the flow still has to wait."""
    asking, waiting = play.state.asking, play.state.waiting
    if asking is None or waiting is None:
        return False
    moment, due = _moment(play, asking), (waiting.deadline or 0) <= play.turn.now
    if asking.standing:
        if not due:
            return True
        assert isinstance(moment, Ruling)
        rulings.uphold(play, moment, asking)
    elif not play.turn.room.has(asking.seat):
        pass_on(play, asking, "left")
    elif due:
        pass_on(play, asking, "time")
    else:
        return True
    return follow(play)


def answer(play: Play, seat: str, move: Answer) -> None:
    asking, waiting = play.state.asking, play.state.waiting
    if asking is None or waiting is None or asking.id != move.moment:
        moments.answer(play, seat, move.moment, move.text, move.skip)
        return
    if asking.standing or seat in asking.tried:
        raise Refusal("moment_passed", moments.PASSED, "moment")
    if seat != asking.seat:
        message = Text("This one is for {name} to answer.", "这个环节由 {name} 来回应。")
        raise Refusal("not_host", message.format(name=play.name(asking.seat or seat)))
    moment = _moment(play, asking)
    if move.skip:
        pass_on(play, asking, "skip")
        return
    if not play.turn.room.seats[seat].mind or seat in play.state.players:
        play.change(waiting=replace(waiting, answered=True), idle=0, silent_rounds=0)
    if move.accept:
        if not asking.accepted:
            _put(play, asking, seat, accepted=True)
    elif not asking.accepted:
        message = Text(
            "Accept it first. You will know the answer, so you stop competing for it.",
            "请先接手。接手后你会知道答案，也就不能再参与竞猜。",
        )
        raise Refusal("accept_first", message)
    elif isinstance(moment, Ruling):
        rulings.give(play, moment, asking, rulings.read(moment, asking, move), seat, move.text)
    else:
        composing.give(play, moment, asking, composing.read(moment, move), seat)


def _moment(play: Play, asking: Asking) -> Ruling | Compose:
    moment = play.book.moments[asking.moment]
    assert not isinstance(moment, Voice)
    return moment


def pass_on(play: Play, asking: Asking, why: str) -> None:
    assert asking.seat
    play.turn.note("passed", moment=asking.moment, seat=asking.seat, why=why)
    _put(play, replace(asking, tried=(*asking.tried, asking.seat)), None)


def _put(play: Play, asking: Asking, seat: str | None, accepted: bool = False) -> None:
    """Put the moment to this seat or, without one, to the stand-in."""
    state, turn, moment = play.state, play.turn, _moment(play, asking)
    if seat is None and (isinstance(moment, Ruling) or moment.stand_in):
        seat = state.stand_in
    if seat is None or seat in asking.tried or not turn.room.has(seat):
        if isinstance(moment, Ruling):
            rulings.give(play, moment, asking, dict.fromkeys(asking.open, moment.default), None)
        else:
            composing.give(play, moment, asking, composing.default(play, moment), None)
        return
    unseen = [key for key in asking.keys if seat not in state.keys.get(key, ())]
    # Nobody is put out of the running without agreeing to it.
    accepted = accepted or not (unseen and seat in state.people and seat in state.living)
    if accepted and unseen and seat in state.players:
        turn.note("keyholder", moment=asking.moment, player=seat)
        play.change(keys=state.keys | {key: (*state.keys.get(key, ()), seat) for key in unseen})
    turn.note("asked", moment=asking.moment, seat=seat, shown=accepted)
    assert state.waiting
    waiting = replace(state.waiting, deadline=turn.now + moment.seconds, awaiting=(seat,))
    play.change(asking=replace(asking, seat=seat, accepted=accepted), waiting=waiting)


def _keys(play: Play, ruling: Ruling) -> tuple[str, ...]:
    """The names under which a ruling's key is kept: its cards or, if it has none, its facts."""
    trees = (expression.tree for expression in ruling.key.values() if expression.tree)
    read = {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return tuple(sorted(read & play.state.named.keys() or read & play.state.values.keys()))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    elif value not in (None, ""):
        yield str(value)
