"""Where the device turns to the host."""

from typing import Any

from tablehost import Refusal, Text, moves
from tablehost_cartridges import bounds
from tablehost_cartridges.play import Play
from tablehost_cartridges.state import Cue, Waiting


def cue(play: Play, name: str) -> None:
    turn, moment = play.turn, play.book.moments[name]
    stock = play.written(moment.stock)
    if play.state.host is None:
        turn.note("moment", moment=name)
        turn.post(stock, "stock")
        return
    facts = {fact: _told(play, play.value(value)) for fact, value in moment.facts.items()}
    turn.note("moment", moment=name, facts=facts)
    seconds = min(moment.seconds, bounds.HELD_MOMENT_SECONDS) if moment.hold else moment.seconds
    number = play.state.cued + 1
    new = Cue(f"{name}-{number}", name, facts, stock, turn.now + seconds)
    play.change(cued=number, cues=(*play.state.cues, new))
    if moment.hold and play.state.running:
        play.change(waiting=Waiting(turn.now, moment=new.id))


def answer(play: Play, seat: str, moment: str, text: str | None) -> None:
    """The host's line, or the stock one if there is no `text`."""
    found = next((cue for cue in play.state.cues if cue.id == moment), None)
    if seat != play.state.host:
        raise Refusal("not_host", Text("Only the game's host answers its moments.", "只有主持人可以回应。"))
    if found is None:
        message = Text(
            "That moment has passed. Say it as an ordinary line if it still fits.",
            "这个环节已经过去了。如果仍然合适，可以直接发言。",
        )
        raise Refusal("moment_passed", message, "moment")
    _settle(play, found, text)


def lapse(play: Play, until: float = float("inf")) -> None:
    """Give the stock line for each moment whose time is up."""
    if overdue := [cue for cue in play.state.cues if cue.deadline <= until]:
        _settle(play, overdue[-1], None)


def _settle(play: Play, cue: Cue, text: str | None) -> None:
    cues = play.state.cues
    place = cues.index(cue)
    # Earlier moments get their stock lines first, so that the room hears things in the order they happened.
    for passed in cues[: place if text else place + 1]:
        play.turn.post(passed.stock, "stock")
    if text:
        play.turn.play(play.state.host, moves.Say(text=text))
    play.change(cues=cues[place + 1 :])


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
