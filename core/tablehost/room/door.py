"""Personas coming and going, and whether they may speak unprompted."""

from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tablehost import limits
from tablehost.plugins.mind import Persona
from tablehost.refusal import Refusal
from tablehost.room import seats
from tablehost.room.events import Adopted, Floored, Proposed
from tablehost.room.moves import Admit, Adopt, Invite, Retire, Wake
from tablehost.room.rights import check_person
from tablehost.room.state import Guest, Room
from tablehost.text import Text, listed

if TYPE_CHECKING:
    from tablehost.plugins.registry import Registry
    from tablehost.room.turn import Turn

_PROPOSAL_SECONDS = 120
_PROPOSAL_WINDOW = 600


def persona_named(room: Room, registry: "Registry", name: str) -> Persona | None:
    return room.cast.get(name) or registry.personas.get(name)


def persona_of(room: Room, registry: "Registry", seat: str) -> Persona | None:
    name = room.seats[seat].persona if seat in room.seats else None
    return persona_named(room, registry, name) if name else None


def invite(turn: "Turn", seat: str | None, move: Invite) -> None:
    if seat and turn.room.seats[seat].mind and not turn.directing:
        _propose(turn, seat, _find(turn, move.persona, hidden=False))
    else:
        _seat(turn, _find(turn, move.persona, hidden=True))


def admit(turn: "Turn", seat: str, move: Admit) -> None:
    check_person(turn.room, seat)
    guest = turn.room.floor.guest
    if guest is None:
        raise Refusal("no_guest", Text("No guest is waiting at the door.", "现在没有等待加入的客人。"))
    if move.agree:
        _seat(turn, _find(turn, guest.persona, hidden=True))
    else:
        message = Text("{name} said no to inviting {guest}.", "{name} 不同意邀请{guest}。")
        _drop(turn, message.format(name=turn.room.seats[seat].name, guest=guest.name))


def expire(turn: "Turn") -> None:
    if (guest := turn.room.floor.guest) and guest.deadline <= turn.now:
        message = Text("Nobody answered, so {guest} was not invited.", "没有人回应，所以没有邀请{guest}。")
        _drop(turn, message.format(guest=guest.name))


def retire(turn: "Turn", seat: str, move: Retire) -> None:
    room = turn.room
    if room.seats[seat].mind:
        own = persona_of(room, turn.registry, seat)
        # In a game it could be rid of a rival that way.
        if not (own and own.facilitates) or (room.game and not room.game.over):
            check_person(turn.room, seat)
    if not (room.has(move.seat) and room.seats[move.seat].persona):
        message = Text("Choose a persona that is in the room.", "请选择一个在房间里的角色。")
        raise Refusal("unknown_seat", message, "seat")
    message = Text("{name} sent {persona} away.", "{name} 请{persona}离开了。")
    seats.depart(
        turn, move.seat, message.format(name=room.seats[seat].name, persona=room.seats[move.seat].name)
    )


def wake(turn: "Turn", seat: str, move: Wake) -> None:
    check_person(turn.room, seat)
    if move.on == turn.room.floor.wake:
        return
    turn.emit(Floored(replace(turn.room.floor, wake=move.on)))
    message = (
        Text("{name} let personas speak unprompted.", "{name} 允许角色主动发言。")
        if move.on
        else Text("{name} asked personas to speak only when spoken to.", "{name} 让角色只在有人搭话时发言。")
    )
    turn.post(message.format(name=turn.room.seats[seat].name))


def adopt(turn: "Turn", seat: str, move: Adopt) -> None:
    check_person(turn.room, seat)
    cast, name = turn.room.cast, Text(seats.nickname(move.name[: limits.NAME.most]))
    # A card brought again replaces itself, and never another persona that happens to share its id.
    ids = (move.id if n == 1 else f"{move.id}_{n}" for n in count(1))
    free = next(i for i in ids if (cast[i].name == name if i in cast else i not in turn.registry.personas))
    limits.ADOPTED.check(len({*cast, free}))
    persona = Persona(
        free,
        name,
        Text(move.character),
        Text(move.manner),
        tags=tuple(move.tags),
        summary=Text(move.summary),
        emblem=move.emblem,
        credit=move.credit,
    )
    turn.emit(Adopted(persona))
    _seat(turn, persona)


def _find(turn: "Turn", name: str, *, hidden: bool) -> Persona:
    known = turn.registry.personas | turn.room.cast
    if name in known and (hidden or known[name].discoverable):
        return known[name]
    message = Text("There is no persona “{id}”. Choose from: {known}.", "没有“{id}”这个角色。可选：{known}。")
    ids = listed(p.id for p in known.values() if p.discoverable)
    raise Refusal("unknown_persona", message.format(id=name, known=ids), "persona")


def _check_room_for(turn: "Turn", persona: Persona) -> None:
    mind = turn.registry.minds.get(persona.mind)
    if mind is None or not mind.ready:
        message = Text(
            "Personas need a model. Ask whoever runs this server to connect one.",
            "角色需要模型才能说话。请让服务器的管理者连接一个模型。",
        )
        raise Refusal("no_model", message)
    cast = [s.persona for s in turn.room.present if s.persona]
    if persona.id in cast:
        message = Text("{name} is already here.", "{name}已经在房间里了。")
        raise Refusal("already_here", message.format(name=persona.name))
    limits.CAST.check(len(cast) + 1)


def _seat(turn: "Turn", persona: Persona) -> None:
    _check_room_for(turn, persona)
    if (guest := turn.room.floor.guest) and guest.persona == persona.id:
        turn.emit(Floored(replace(turn.room.floor, guest=None)))
    seats.seat_mind(turn, persona.name[turn.room.lang], persona.mind, persona.id)


def _propose(turn: "Turn", seat: str, persona: Persona) -> None:
    _check_room_for(turn, persona)
    room = turn.room
    if room.floor.guest:
        message = Text("{guest} is still waiting for an answer.", "{guest}还在等大家的答复。")
        raise Refusal("guest_waiting", message.format(guest=room.floor.guest.name))
    limits.PROPOSALS.check(1 + sum(turn.now - at < _PROPOSAL_WINDOW for at in room.proposals))
    turn.emit(Proposed(Guest(persona.id, persona.name, persona.summary, seat, turn.now + _PROPOSAL_SECONDS)))
    message = Text("{name} would like to invite {guest}.", "{name} 想邀请{guest}加入。")
    turn.post(message.format(name=room.seats[seat].name, guest=persona.name))


def _drop(turn: "Turn", notice: Text) -> None:
    turn.emit(Floored(replace(turn.room.floor, guest=None)))
    turn.post(notice)
