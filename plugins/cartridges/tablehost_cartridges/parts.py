"""A cartridge with only a brief: personas take its parts and run it themselves, until someone ends it."""

from collections.abc import Sequence

from tablehost import Refusal, Text, events
from tablehost_cartridges import bounds, ending, hosting
from tablehost_cartridges.play import Play
from tablehost_cartridges.state import PLAYING


def begin(play: Play) -> None:
    turn, state = play.turn, play.state
    cast = _cast(play)
    play.turn.note("started", players=list(state.players), dials=state.dials, parts=cast)
    play.turn.note("phase", phase=PLAYING)
    closes = turn.now + bounds.IDLE_SECONDS
    play.change(phase=PLAYING, parts=cast, living=state.players, closes=closes, status=play.book.summary)
    for seat, part in cast.items():
        message = Text("{name} plays the part: {part}.", "{name} 扮演：{part}。")
        turn.post(message.format(name=play.name(seat), part=play.book.parts[part].name))


def hear(play: Play, happened: Sequence[events.Event]) -> None:
    room, state = play.turn.room, play.state
    living = tuple(filter(room.has, state.living))
    if living != state.living:
        play.change(living=living, departed=tuple(seat for seat in state.players if seat not in living))
    if any(isinstance(event, events.Posted) and event.seat in living for event in happened):
        play.change(closes=play.turn.now + bounds.IDLE_SECONDS)
    if not living:
        ending.fold(play, "deserted")
    elif not any(map(room.has, (*state.parts, state.host))):
        ending.fold(play, "uncast")
    elif (play.state.closes or 0) <= play.turn.now:
        ending.fold(play, "idle")


def _cast(play: Play) -> dict[str, str]:
    """Each part's own persona if it can be had, else one that is here, else a guest."""
    turn, parts, cast = play.turn, play.book.parts, {}
    for name, part in sorted(parts.items(), key=lambda item: item[1].persona is None):
        free = {persona.id: seat for seat, persona in hosting.seated(turn).items() if seat not in cast}
        anyone = next(iter(free.values()), None)
        seat = free.get(part.persona) if part.persona else anyone
        seat = seat or hosting.bring(turn, play.state.loader, part.persona, facilitates=False) or anyone
        if seat:
            cast[seat] = name
    if len(cast) < len(parts) or not (parts or play.state.host):
        message = Text(
            "{game} is played by personas, so it needs a connected model and a free seat for each.",
            "{game}由角色来扮演，需要先连接模型，并为每个角色留出座位。",
        )
        raise Refusal("no_model", message.format(game=play.book.name))
    return cast
