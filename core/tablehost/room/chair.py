"""What a chair is in a served room and a rehearsal alike: a seat's view, and what its mind keeps."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from tablehost import limits
from tablehost.plugins.mind import NOTHING_SPENT, UNSET, Persona, Unset
from tablehost.plugins.model import Usage
from tablehost.plugins.registry import Registry
from tablehost.room.door import persona_of
from tablehost.room.events import Remembered, Spent, Troubled
from tablehost.room.state import Room, Spending
from tablehost.room.turn import Turn
from tablehost.room.view import View, view_of
from tablehost.text import Text


class Notes(Struct, frozen=True):
    """What a mind asks its room to keep."""

    memory: str | None = None
    spent: dict[str, Spending] = {}
    trouble: Text | Unset | None = UNSET


def written(memory: Mapping[str, Any]) -> str:
    stored = msgspec.json.encode(dict(memory))
    limits.MEMORY.check(len(stored))
    return stored.decode()


def keep(turn: Turn, seat: str, notes: Notes) -> Turn:
    """Add the notes to a turn that is already decided, so that no director sees them."""
    room = turn.room
    # A call that ends after its persona was sent away still has to be paid for.
    if notes.spent:
        turn.emit(Spent(notes.spent))
    if not room.has(seat):
        return turn
    if notes.memory is not None and notes.memory != room.memories.get(seat, "{}"):
        turn.emit(Remembered(seat, notes.memory))
    if notes.trouble is not UNSET and notes.trouble != room.seats[seat].trouble:
        turn.emit(Troubled(seat, notes.trouble))
        if notes.trouble:
            message = Text("{name} cannot answer for now: {cause}", "{name} 暂时无法回应：{cause}")
            turn.post(message.format(name=room.seats[seat].name, cause=notes.trouble))
    return turn


def spent_in(room: Room) -> dict[str, Usage]:
    return {stage: Usage(*spending) for stage, spending in room.spent.items()}


class BaseChair(ABC):
    def __init__(self, seat: str, registry: Registry) -> None:
        self.registry = registry
        self._seat = seat

    @property
    @abstractmethod
    def _room(self) -> Room: ...

    @abstractmethod
    def _keep(self, notes: Notes) -> None: ...

    @property
    def persona(self) -> Persona | None:
        return self.persona_of(self._seat)

    def persona_of(self, seat: str) -> Persona | None:
        return persona_of(self._room, self.registry, seat)

    def view(self) -> View:
        room = self._room
        if room.has(self._seat):
            return view_of(room, self.registry, self._seat)
        # A mind may still be thinking when it is sent away, and old audiences still name its seat.
        return replace(view_of(room, self.registry, None), you=self._seat)

    def memory(self) -> dict[str, Any]:
        return msgspec.json.decode(self._room.memories.get(self._seat, "{}"), type=dict[str, Any])

    def spent(self) -> dict[str, Usage]:
        return spent_in(self._room)

    def remember(
        self,
        memory: Mapping[str, Any] | None = None,
        *,
        spent: Mapping[str, Usage] = NOTHING_SPENT,
        trouble: Text | Unset | None = UNSET,
    ) -> None:
        spending = msgspec.convert({s: astuple(usage) for s, usage in spent.items()}, dict[str, Spending])
        self._keep(Notes(None if memory is None else written(memory), spending, trouble))
