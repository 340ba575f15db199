"""Voice moments: the host's lines, and the stock lines that stand in for them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tablehost import Audience, Refusal, Text, moves
from tablehost_cartridges import bounds
from tablehost_cartridges.expression import Expression
from tablehost_cartridges.play import Play
from tablehost_cartridges.schema import Voice
from tablehost_cartridges.state import Cue, Waiting

PASSED = Text(
    "That moment has passed. Say it as an ordinary line if it still fits.",
    "这个环节已经过去了。如果仍然合适，可以直接发言。",
)


def cue(play: Play, name: str) -> None:
    turn, moment, host = play.turn, play.book.moments[name], play.state.host
    assert isinstance(moment, Voice)
    drop_overtaken(play)
    to = tuple(play.seats(moment.to)) if moment.to else None
    if to == ():
        return
    stock = play.written(moment.stock)
    # A host who also plays must not read what is meant for other players.
    if host is None or (to and host in play.state.players and to != (host,)):
        turn.note("moment", moment=name, kind="voice", to=to and list(to))
        _deliver(play, to, stock)
        return
    facts = told(play, moment.facts)
    turn.note("moment", moment=name, kind="voice", to=to and list(to), facts=facts)
    # A pause for a private line would tell the room that there was one.
    hold = moment.hold and to is None
    seconds = min(moment.seconds, bounds.HELD_MOMENT_SECONDS) if hold else moment.seconds
    new = Cue(next_id(play, name), name, facts, stock, turn.now + seconds, play.state.phase, to)
    play.change(cues=(*play.state.cues, new))
    if hold and play.state.running:
        play.change(waiting=Waiting(turn.now, moment=new.id))


def next_id(play: Play, name: str) -> str:
    play.change(cued=play.state.cued + 1)
    return f"{name}-{play.state.cued}"


def answer(play: Play, seat: str, moment: str, text: str | None, skip: bool) -> None:
    found = next((cue for cue in play.state.cues if cue.id == moment), None)
    if found is None:
        raise Refusal("moment_passed", PASSED, "moment")
    if seat != play.state.host:
        raise Refusal("not_host", Text("Only the game's host answers its moments.", "只有主持人可以回应。"))
    if bool(text) == skip:
        raise Refusal("bad_value", Text("Write the line, or skip it.", "请写下要说的话，或者跳过。"), "text")
    _settle(play, found, text)


def lapse(play: Play, until: float = float("inf")) -> None:
    """Give the stock line for each moment whose time is up."""
    if overdue := [cue for cue in play.state.cues if cue.deadline <= until]:
        _settle(play, overdue[-1], None)


def overtake(play: Play) -> None:
    """The players have done what they were asked, so the public line that was to ask them is out of date."""
    *earlier, last = play.state.cues or (None,)
    if last and last.to is None and last.phase == play.state.phase:
        play.change(cues=(*earlier, replace(last, overtaken=True)))


def drop_overtaken(play: Play) -> None:
    if overtaken := [cue for cue in play.state.cues if cue.overtaken]:
        _settle(play, overtaken[-1], None)


def told(play: Play, facts: Mapping[str, Expression]) -> dict[str, Any]:
    """Facts as their reader knows them: nicknames for seats, and names for terms."""
    captions = {fact: caption[play.turn.room.lang] for fact, caption in play.book.captions.items()}
    return {captions.get(fact, fact): _told(play, play.value(value)) for fact, value in facts.items()}


def _settle(play: Play, cue: Cue, text: str | None) -> None:
    cues = play.state.cues
    place = cues.index(cue)
    # Earlier moments get their stock lines first, so that the room hears things in the order they happened.
    for passed in cues[: place if text else place + 1]:
        play.turn.note("voiced", moment=passed.moment, how="overtaken" if passed.overtaken else "stock")
        if not passed.overtaken:
            _deliver(play, passed.to, passed.stock)
    if text:
        play.turn.note("voiced", moment=cue.moment, how="host")
        _deliver(play, cue.to, text)
    play.change(cues=cues[place + 1 :])


def _deliver(play: Play, to: tuple[str, ...] | None, line: Text | str) -> None:
    """A stock line, or the host's own words. Each listener gets a copy, and learns of no other."""
    turn, host = play.turn, play.state.host
    for seat in (None,) if to is None else filter(turn.room.has, to):
        if isinstance(line, Text):
            turn.post(line, "stock", Audience(seat, (seat,)) if seat else None)
        else:
            turn.play(host, moves.Say(text=line, to=[seat, host] if seat and host else None))


def _told(play: Play, value: Any) -> Any:
    lang = play.turn.room.lang
    match value:
        case Text():
            return value[lang]
        case str():
            return play.label(value)[lang]
        case list():
            return [_told(play, item) for item in value]
        case dict():
            return {_told(play, key): _told(play, item) for key, item in value.items()}
    return value
