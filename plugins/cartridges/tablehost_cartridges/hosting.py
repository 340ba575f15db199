"""Who hosts a game, who stands in for the host, and which personas it brings to the room."""

from tablehost import Persona, Refusal, Text, Turn, moves
from tablehost_cartridges.play import Play
from tablehost_cartridges.schema import Rulebook
from tablehost_cartridges.state import HOUSE, LOBBY, Candidate


def first_host(turn: Turn, seat: str, book: Rulebook, asked: str | None) -> str | None:
    """The host that was asked for; else a persona, if there is a model; else the house."""
    if asked:
        return checked(turn, book, asked)
    able = [s.id for s in turn.room.present if (persona := seated(turn).get(s.id)) and persona.facilitates]
    preferred = [other for other in able if seated(turn)[other].id == book.host.persona]
    if able:
        return seat if seat in able else (preferred or able)[0]
    return bring(turn, seat, book.host.persona, facilitates=True)


def checked(turn: Turn, book: Rulebook, asked: str) -> str | None:
    if asked == HOUSE:
        return None
    if not turn.room.has(asked) or (turn.room.seats[asked].mind and asked not in seated(turn)):
        message = Text(
            "The host must be a person or a persona in the room, or `house`.",
            "主持人必须是房间里的人或角色，也可以填 `house`。",
        )
        raise Refusal("unknown_seat", message, "host")
    if not _may_host(book, seated(turn).get(asked)):
        message = Text(
            "{game} needs a host who can facilitate, and {name} only plays. Choose another host.",
            "{game}需要一位能主持的人，而{name}只能参与游戏。请换一位主持人。",
        )
        raise Refusal("cannot_host", message.format(game=book.name, name=turn.room.seats[asked].name), "host")
    return asked


def seated(turn: Turn) -> dict[str, Persona]:
    """The personas in the room that have a mind to think with, by seat."""
    ready = _ready(turn)
    return {seat.id: ready[seat.persona] for seat in turn.room.present if seat.persona in ready}


def bring(turn: Turn, seat: str, preferred: str | None, *, facilitates: bool) -> str | None:
    """Seat a persona that is not here yet, in view of the room. None if there is no model or no seat."""
    here = {persona.id for persona in seated(turn).values()}
    guests = [p for p in _ready(turn).values() if p.id not in here and (p.discoverable or p.id == preferred)]
    guests = [guest for guest in guests if guest.facilitates or not facilitates]
    guest = min(guests, key=lambda p: (p.id != preferred, p.facilitates != facilitates), default=None)
    if guest is None:
        return None
    try:
        turn.play(seat, moves.Invite(persona=guest.id))
    except Refusal:
        return None
    return turn.room.present[-1].id


def choose_stand_in(play: Play, seat: str) -> None:
    room = play.turn.room
    if not room.has(seat) or room.seats[seat].mind:
        message = Text("The stand-in must be a person in the room.", "替补主持必须是房间里的真人。")
        raise Refusal("unknown_seat", message, "seat")
    if seat != play.state.stand_in:
        play.change(stand_in=seat)
        play.turn.note("stand_in", seat=seat)
        if play.book.asks:
            message = Text(
                "{name} stands in when the host cannot answer.", "主持人无法回应时，由 {name} 替补。"
            )
            play.turn.post(message.format(name=play.name(seat)))


def follow(play: Play) -> None:
    """Replace a stand-in who has gone, and keep the lobby's list of who could be chosen."""
    room, state = play.turn.room, play.state
    if not room.has(state.stand_in):
        play.change(stand_in=None)
        # Someone who is not competing loses nothing by seeing a key.
        people = [seat.id for seat in room.present if not seat.mind and seat.id != state.host]
        if heir := min(people, key=lambda seat: seat in state.living, default=None):
            choose_stand_in(play, heir)
    candidates: tuple[Candidate, ...] = ()
    if state.phase == LOBBY:
        personas = seated(play.turn)
        candidates = tuple(
            Candidate(seat.id, seat.name, seat.id in personas, _may_host(play.book, personas.get(seat.id)))
            for seat in room.present
            if not seat.mind or seat.id in personas
        )
    if candidates != state.candidates:
        play.change(candidates=candidates)


def _may_host(book: Rulebook, persona: Persona | None) -> bool:
    return persona is None or persona.facilitates or not book.host.facilitator


def _ready(turn: Turn) -> dict[str, Persona]:
    minds, known = turn.registry.minds, turn.registry.personas | turn.room.cast
    return {name: p for name, p in known.items() if p.mind in minds and minds[p.mind].ready}
