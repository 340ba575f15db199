"""The mind API: a client of a seat, which reads that seat's view and sends moves like anybody's phone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from tablehost.room.moves import Answer
from tablehost.text import Text

if TYPE_CHECKING:
    from tablehost.plugins.registry import Registry
    from tablehost.room.view import View


@dataclass(frozen=True)
class Persona:
    """Who a mind plays."""

    id: str
    name: Text
    character: Text
    manner: Text
    mind: str = "persona"
    tags: tuple[str, ...] = ()
    facilitates: bool = True
    discoverable: bool = True


class Chair(Protocol):
    """All that a mind can reach of its room."""

    @property
    def registry(self) -> "Registry": ...

    def view(self) -> "View":
        """The seat's view as it stands now."""

    def send(self, move: Mapping[str, Any]) -> Answer:
        """Make a move, and wait until it is stored or refused."""


class Mind(ABC):
    id: str

    @property
    @abstractmethod
    def label(self) -> Text:
        """What the room is told that such a seat is."""

    @property
    def ready(self) -> bool:
        """Whether it can think at all; a persona whose mind is not ready cannot be invited."""
        return True

    @abstractmethod
    def think(self, chair: Chair) -> None:
        """Called on a thread of its own when the seat's view has changed, never twice at once for a seat."""
